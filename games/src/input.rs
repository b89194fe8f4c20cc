//! Refusals of what a user typed.

/// Input that cannot be used. The message names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(String);

impl InputError {
    /// A refusal with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

/// A user's text made fit for a message: quoted, shortened, and with control characters escaped.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 80;
    let shown: String = text.chars().take(LONGEST).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}

macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::InputError::new(format!($($message)*))) };
}
pub(crate) use refuse;

/// The text inside `[Tag "…"]` or plain quotes, as pasted from a game file; other text is only trimmed.
pub(crate) fn untag<'a>(text: &'a str, tag: &str) -> &'a str {
    let mut text = text.trim_start_matches('\u{feff}').trim();
    if let Some(inner) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
        && let Some((name, value)) = inner.trim().split_at_checked(tag.len())
        && name.eq_ignore_ascii_case(tag)
    {
        text = value.trim();
    }
    text.trim_matches(['"', '\'', '“', '”', '‘', '’']).trim()
}
