//! Explained sets, against plain search.

use fastrand::Rng;
use setrograde::Tablebase;
use setrograde::bridge::{Card, Cards, Deal, Form, Position, Seat, Suit};
use setrograde::builders::{Build, Method, bridge};
use setrograde::verify::bridge::{Search, random_deal};

/// Every way to deal some cards again, with each hand keeping its lengths.
fn members(position: &Position, free: Cards) -> Vec<Position> {
    let (deal, mut all) = (position.deal(), vec![Seat::ALL.map(|seat| position.deal().hand(seat) - free)]);
    for card in free.iter() {
        let give = |hands: [Cards; 4]| {
            let has_room = move |&seat: &usize| {
                hands[seat].in_suit(card.suit()).len() < deal.hand(Seat::ALL[seat]).in_suit(card.suit()).len()
            };
            (0..4).filter(has_room).map(move |seat| {
                std::array::from_fn(|other| if other == seat { hands[other] | card.into() } else { hands[other] })
            })
        };
        all = all.into_iter().flat_map(give).collect();
    }
    all.into_iter()
        .map(|hands| Position::new(Deal::new(hands).unwrap(), position.strain(), position.leader()).unwrap())
        .collect()
}

#[test]
fn every_member_has_the_value_and_no_wider_set_does() {
    let (folder, mut random, mut search) = (tempfile::tempdir().unwrap(), Rng::with_seed(1), Search::default());
    let build = Build::new(folder.path());
    build.run(&bridge::Endings::new(3, Method::Setrograde, bridge::Strains::All).unwrap(), |_| ()).unwrap();
    for form in [Form::Packed, Form::InPlace] {
        bridge::Conversion::to(form).run(&build, |_, _| ()).unwrap();
        let tables = Tablebase::open(folder.path());
        for _ in 0..200 {
            let position = random_deal(random.u8(1..=3), true, &mut random).unwrap();
            let set = tables.bridge().explain(&position).unwrap();
            let (matter, mut shares) =
                (set.cards_that_matter(), |member: &Position| search.mover_tricks(member) == set.value.0);
            let free = position.deal().cards() - matter;
            let all = members(&position, free);
            assert!(all.len() as u128 == set.endings && all.iter().all(&mut shares), "{set}: {position:?}");
            for lowest in Suit::ALL.into_iter().filter_map(|suit| matter.in_suit(suit).iter().last()) {
                assert!(
                    !members(&position, free | Card::into(lowest)).iter().all(&mut shares),
                    "{set} without {lowest}"
                );
            }
        }
    }
}
