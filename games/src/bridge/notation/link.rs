//! Links to Bridge Base's handviewer, and to the robot BEN. A link is only ever read as text.

use crate::bridge::Seat;
use crate::input::{InputError, refuse};
use std::collections::HashMap;

pub fn is_link(text: &str) -> bool {
    let starts = |start: &str| text.trim_start().get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    ["http://", "https://", "www.", "bridgebase.com/"].into_iter().any(starts)
}

/// By their names in lower case. Of two with one name, the first stands.
fn parameters(link: &str) -> HashMap<String, String> {
    let query = link.trim().split_once('?').map_or("", |(_, query)| query).replace("&amp;", "&");
    let mut parameters = HashMap::new();
    for (name, value) in form_urlencoded::parse(query.as_bytes()) {
        parameters.entry(name.to_lowercase()).or_insert(value.into_owned());
    }
    parameters
}

/// A link with `deal=('hands', 'S N-S')`, as one of BEN's lines: any number, the dealer, the vulnerability and the hands.
pub fn ben_line_of_link(link: &str) -> Option<String> {
    let parameters = parameters(link);
    let deal = parameters.get("deal")?.replace(['(', ')', '\'', '"'], " ");
    let (hands, conditions) = deal.split_once(',')?;
    let number = parameters.get("board_no").filter(|number| number.parse::<u32>().is_ok());
    Some(format!("{} {conditions} {hands}", number.map_or("", String::as_str)))
}

/// The board that a link spells out, as LIN: either in its `lin`, or in a parameter for each hand.
pub fn lin_of_link(link: &str) -> Result<String, InputError> {
    let parameters = parameters(link);
    let value = |name: &str| parameters.get(name);
    if let Some(lin) = value("lin") {
        return Ok(lin.to_string());
    }
    if ["s", "w", "n", "e"].into_iter().all(|seat| value(seat).is_none()) {
        refuse!(
            "the link does not spell out a deal, and nothing is fetched: open it, and export the deal as LIN or PBN"
        );
    }
    // A bar would end the value early.
    let field = |name: &str| value(name).map(|value| value.replace('|', "?")).unwrap_or_default();
    let dealer = field("d").parse::<Seat>().map_or(0, |dealer| (dealer as usize + 2) % 4 + 1);
    let mut lin = format!("md|{dealer}{}|", ["s", "w", "n", "e"].map(field).join(","));
    for (key, name) in [("ah", "b"), ("sv", "v"), ("mb", "a"), ("pc", "p"), ("mc", "c")] {
        lin.extend(value(name).map(|_| format!("{key}|{}|", field(name))));
    }
    Ok(lin)
}
