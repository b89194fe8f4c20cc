use crate::{check_rows, rows};
use setrograde::bridge::{Card, Position, ScoredCard};
use setrograde::builders::Method;
use setrograde::builders::bridge::{Endings, Strains};

pub fn tables() -> setrograde::Tablebase {
    crate::tables(&Endings::new(4, Method::Setrograde, Strains::All).unwrap())
}

/// As `midtrick.tsv` has them.
pub fn scores(mut moves: Vec<ScoredCard>) -> String {
    moves.sort_by_key(|scored| (scored.card.suit(), 14 - scored.card.rank()));
    moves.iter().map(|scored| format!("{}:{}", scored.card, scored.tricks)).collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs the reference data"]
fn endings() {
    let rows = rows("bridge/endings.tsv");
    let tables = tables();
    check_rows("bridge/endings.tsv", &rows, 12_000, |row| {
        let position = Position::new(row[0].parse()?, row[1].parse()?, row[2].parse()?)?;
        assert_eq!(tables.bridge().value(&position)?.to_string(), row[3], "{row:?}");
        Ok(())
    });
}

#[test]
#[ignore = "needs the reference data"]
fn the_middle_of_a_trick() {
    let rows = rows("bridge/midtrick.tsv");
    let tables = tables();
    check_rows("bridge/midtrick.tsv", &rows, 1200, |row| {
        let position = Position::after(row[0].parse()?, row[1].parse()?, row[2].parse()?, &Card::parse_list(&row[3])?)?;
        let scores = scores(tables.bridge().moves(&position)?);
        let value = tables.bridge().value(&position)?;
        assert_eq!([position.mover().to_string(), value.to_string(), scores], row[4..7], "{row:?}");
        Ok(())
    });
}
