//! What word processors and forums make of suits and dots.

use crate::bridge::Suit;
use std::borrow::Cow;

/// The text with plain dots and spaces, and a symbol for each suit that is written like `!S`.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('!') {
        return text.into();
    }
    let text = text.replace('…', "...").replace('\u{a0}', " ").replace(['\u{fe0f}', '\u{fe0e}', '\u{200b}'], "");
    let with_symbols = Suit::ALL.into_iter().fold(text, |text, suit| {
        let symbol = suit.symbol().to_string();
        text.replace(&format!("!{suit}"), &symbol).replace(&format!("!{suit}").to_lowercase(), &symbol)
    });
    with_symbols.into()
}
