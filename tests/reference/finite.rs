use crate::{check_rows, rows, tables};
use setrograde::builders::finite::Endings;
use setrograde::finite::awari::Awari;
use setrograde::finite::chinese_checkers::{ChineseCheckers, Position};
use setrograde::formats::finite::Tally;

/// The positions, wins, draws and illegal positions of Chinese checkers, which are published for both sides to move.
pub fn as_published(tally: &Tally) -> [u64; 4] {
    let count = |value| tally.positions.get(&value).copied().unwrap_or(0);
    [2 * tally.entries() as u64, count(1) + count(-1), 2 * count(0), 2 * tally.illegal]
}

#[test]
#[ignore = "needs the reference data"]
fn awari() {
    let rows = rows("other/awari_values.tsv");
    let tables = tables(&Endings::new(Awari, 0..=11).unwrap());
    check_rows("other/awari_values.tsv", &rows, rows.len(), |row| {
        let (tally, _) = tables.finite(&Awari).tables().tally(row[0].parse().unwrap())?;
        assert_eq!(tally.positions[&row[1].parse().unwrap()].to_string(), row[2], "{row:?}");
        Ok(())
    });
}

#[test]
#[ignore = "needs the reference data"]
fn chinese_checkers() {
    let rows = rows("other/chinese_checkers_counts.tsv");
    let table = |pieces| ChineseCheckers::table_of(7, pieces).unwrap();
    let tables = tables(&Endings::new(ChineseCheckers, [table(1), table(2)]).unwrap());
    check_rows("other/chinese_checkers_counts.tsv", &rows, 2, |row| {
        let (tables, pieces) = (tables.finite(&ChineseCheckers), row[0].parse().unwrap());
        let (tally, _) = tables.tables().tally(table(pieces))?;
        assert_eq!(as_published(&tally).map(|count| count.to_string()), row[1..5]);
        assert_eq!(tables.value(&Position::start(7, pieces)?)?, 1);
        Ok(())
    });
}
