use crate::{check_rows, path, rows, tell};
use setrograde::bridge::{Card, Deal, Position};
use setrograde::solver::files::Records;
use setrograde::solver::odds::{Combination, HiddenPosition, Request};
use setrograde::solver::{Options, Pool};
use std::cell::RefCell;
use std::sync::Arc;

/// Without tables, and with them in whatever form they are.
fn pools() -> [Pool; 2] {
    let mut with_tables = Options::with_tables(Arc::new(crate::bridge::tables()));
    with_tables.packed = true;
    [Options::default(), with_tables].map(|options| Pool::new(&options, 0))
}

#[test]
#[ignore = "needs the reference data"]
fn positions() {
    let endings = rows("bridge/endings.tsv");
    let middles = rows("bridge/midtrick.tsv");
    for pool in pools().map(RefCell::new) {
        check_rows("bridge/endings.tsv, by the solver", &endings, endings.len(), |row| {
            let position = Position::new(row[0].parse()?, row[1].parse()?, row[2].parse()?)?;
            assert_eq!(pool.borrow_mut().solver().value(&position)?.to_string(), row[3], "{row:?}");
            Ok(())
        });
        check_rows("bridge/midtrick.tsv, by the solver", &middles, middles.len(), |row| {
            let position =
                Position::after(row[0].parse()?, row[1].parse()?, row[2].parse()?, &Card::parse_list(&row[3])?)?;
            assert_eq!(crate::bridge::scores(pool.borrow_mut().solver().moves(&position)?), row[6], "{row:?}");
            Ok(())
        });
    }
}

#[test]
#[ignore = "needs the reference data"]
fn whole_deals() {
    let mut rows = rows("bridge/deals.tsv");
    // All of them take a minute, so they wait for a run with tables of its own.
    rows.truncate(if std::env::var_os("SETROGRADE_REFERENCE_TABLES").is_some() { usize::MAX } else { 25 });
    let deals: Vec<Deal> = rows.iter().map(|row| row[0].parse().unwrap()).collect();
    for mut pool in pools() {
        for (table, row) in pool.tables(&deals).into_iter().zip(&rows) {
            assert!(table.unwrap().cells().iter().map(u8::to_string).eq(row[1..].iter().cloned()), "{row:?}");
        }
        tell(format!("bridge/deals.tsv: {} tables agree, with {} probes", rows.len(), pool.effort().probes));
    }
}

#[test]
#[ignore = "needs the reference data"]
fn files_as_people_have_them() {
    // Boards, those with all four hands, cards of play, and double-dummy tags.
    let counts = [
        ("bbo-robot-hands.lin", [8, 8, 400, 0]),
        ("bbo-vugraph.lin", [30, 30, 732, 0]),
        ("bigdeal.pbn", [2, 2, 0, 0]),
        ("bridgecomposer-crlf.pbn", [3, 3, 0, 6]),
        ("bridgenz-floored-tables.pbn", [30, 30, 0, 30]),
        ("dealer.pbn", [76, 76, 0, 0]),
        ("derived-ten-as-10.pbn", [2, 2, 0, 0]),
        ("endings-5-tricks.pbn", [35, 35, 0, 0]),
        ("jack.pbn", [16, 16, 2, 0]),
        ("standard-1.0-latin1.pbn", [9, 7, 29, 0]),
        ("trickster-bom.pbn", [4, 4, 0, 0]),
    ];
    let mut pool = Pool::new(&Options::default(), 0);
    for (file, expected) in counts {
        let path = path(&format!("bridge/files/{file}"));
        let mut found = [0; 4];
        for board in Records::new(std::fs::File::open(path).unwrap()).filter_map(|record| record.unwrap().board) {
            let more = [1, board.deal.is_ok().into(), board.play.len(), board.stated.len()];
            found = std::array::from_fn(|kind| found[kind] + more[kind]);
            if let (Ok(deal), false) = (board.deal, board.stated.is_empty()) {
                let table = pool.tables(&[deal]).remove(0).unwrap();
                assert!(board.stated.iter().all(|stated| stated.mistakes(&deal, &table).is_empty()), "{file}: {deal}");
            }
        }
        assert_eq!(found, expected, "{file}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn hidden_hands() {
    let rows = rows("bridge/hidden.tsv");
    let mut request = Request::default();
    request.blind = true;
    request.seconds = Some(1e6);
    let numbers = |text: &str| text.split(' ').map(|number| number.parse().unwrap()).collect::<Vec<u64>>();
    for pool in pools().map(RefCell::new) {
        check_rows("bridge/hidden.tsv", &rows, rows.len(), |row| {
            let position =
                HiddenPosition::new(row[0].parse()?, Some(row[1].parse()?), row[2].parse()?, row[3].parse()?, &[])?;
            let odds = pool.borrow_mut().odds(&position, &request)?;
            assert_eq!((odds.layouts.to_string(), odds.overall.counts), (row[4].clone(), numbers(&row[5])), "{row:?}");
            let bounds = odds
                .blind
                .unwrap()
                .plans
                .into_iter()
                .map(|plan| [plan.low, plan.high].map(|end| (end * odds.layouts as f64).round() as u64));
            assert!(bounds.eq(numbers(&row[6]).into_iter().map(|truth| [truth; 2])), "{row:?}");
            Ok(())
        });
    }
}

#[test]
#[ignore = "needs the reference data"]
fn suit_combinations() {
    let rows = rows("bridge/suit_combinations.tsv");
    check_rows("bridge/suit_combinations.tsv", &rows, rows.len(), |row| {
        let lines = Combination::parse(&row[0], &row[1])?.odds().lines;
        assert_eq!(lines[row[2].parse::<usize>().unwrap() - 1].deals.to_string(), row[3], "{row:?}");
        Ok(())
    });
}
