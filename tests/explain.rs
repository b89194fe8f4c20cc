//! Explained sets, against plain search.

mod deals;

use deals::{endings, seeded};
use proptest::prelude::*;
use setrograde::Tablebase;
use setrograde::bridge::{Cards, Deal, Form, Position, Seat, Suit};
use setrograde::builders::{Build, Method, bridge};
use setrograde::verify::bridge::Search;
use std::cell::RefCell;

/// Every way to deal some cards again, with each hand keeping its lengths.
fn members(position: &Position, free: Cards) -> Vec<Position> {
    let whole_hands = Seat::ALL.map(|seat| position.deal().hand(seat));
    let mut deals = vec![whole_hands.map(|hand| hand - free)];
    for card in free.iter() {
        let length = |hand: Cards| hand.in_suit(card.suit()).len();
        for hands in std::mem::take(&mut deals) {
            for seat in (0..4).filter(|&seat| length(hands[seat]) < length(whole_hands[seat])) {
                let mut with_card = hands;
                with_card[seat] = hands[seat] | card.into();
                deals.push(with_card);
            }
        }
    }
    let member = |hands| Position::new(Deal::new(hands).unwrap(), position.strain(), position.leader()).unwrap();
    deals.into_iter().map(member).collect()
}

#[test]
fn every_member_has_the_value_and_no_wider_set_does() {
    let folder = tempfile::tempdir().unwrap();
    let build = Build::new(folder.path());
    build.run(&bridge::Endings::new(3, Method::Setrograde, bridge::Strains::All).unwrap(), |_| ()).unwrap();
    let search = RefCell::new(Search::default());
    for form in [Form::Packed, Form::Engine] {
        bridge::Conversion::to(form).run(&build, |_, _| ()).unwrap();
        let tables = Tablebase::open(folder.path());
        proptest!(seeded(400), |(position in endings(1..=3))| {
            let set = tables.bridge().explain(&position)?;
            let has_value = |member: &Position| search.borrow_mut().mover_tricks(member) == set.value.0;
            let matter = set.cards_that_matter();
            let free = position.deal().cards() - matter;
            let all = members(&position, free);
            prop_assert_eq!(all.len() as u128, set.endings, "{}", set);
            prop_assert!(all.iter().all(has_value), "{}", set);
            for lowest in Suit::ALL.into_iter().filter_map(|suit| matter.in_suit(suit).iter().last()) {
                let wider = members(&position, free | lowest.into());
                prop_assert!(!wider.iter().all(has_value), "{} without {}", set, lowest);
            }
        });
    }
}
