use crate::{check_rows, rows};
use setrograde::bridge::{Card, Position};
use setrograde::builders::Method;
use setrograde::builders::bridge::{Endings, Strains};

fn tables() -> setrograde::Tablebase {
    crate::tables(&Endings::new(4, Method::Setrograde, Strains::All).unwrap())
}

#[test]
fn endings() {
    let Some(rows) = rows("bridge/endings.tsv") else { return };
    let tables = tables();
    check_rows("bridge/endings.tsv", &rows, 12_000, |row| {
        let position = Position::new(row[0].parse()?, row[1].parse()?, row[2].parse()?)?;
        assert_eq!(tables.bridge().value(&position)?.to_string(), row[3], "{row:?}");
        Ok(())
    });
}

#[test]
fn the_middle_of_a_trick() {
    let Some(rows) = rows("bridge/midtrick.tsv") else { return };
    let tables = tables();
    check_rows("bridge/midtrick.tsv", &rows, 1200, |row| {
        let position = Position::after(row[0].parse()?, row[1].parse()?, row[2].parse()?, &Card::parse_list(&row[3])?)?;
        let mut moves = tables.bridge().moves(&position)?;
        moves.sort_by_key(|scored| (scored.card.suit(), 14 - scored.card.rank()));
        let scores: Vec<String> = moves.iter().map(|scored| format!("{}:{}", scored.card, scored.tricks)).collect();
        let value = tables.bridge().value(&position)?;
        assert_eq!([position.mover().to_string(), value.to_string(), scores.join(" ")], row[4..7], "{row:?}");
        Ok(())
    });
}
