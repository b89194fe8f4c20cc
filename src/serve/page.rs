//! The files of the page, which are part of the program.

macro_rules! files {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../../page/src/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &files! {
    "finite.js" "home.js" "icon.svg" "index.html" "main.js" "style.css" "tables.js"
    "shell/address.js" "shell/arrows.js" "shell/copy.js" "shell/elements.js" "shell/entry.js" "shell/files.js"
    "shell/in-view.js" "shell/navigation.js" "shell/play.js" "shell/requests.js" "shell/review.js" "shell/storage.js"
    "shell/transport.js" "shell/turns.js" "shell/words.js"
    "bridge/cards.js" "bridge/charts.js" "bridge/contracts.js" "bridge/double-dummy.js" "bridge/examples.js" "bridge/felt.js"
    "bridge/form.js" "bridge/hiding.js" "bridge/odds.js" "bridge/reading.js" "bridge/recorded.js" "bridge/samples.js"
    "bridge/scoring.js" "bridge/style.css" "bridge/suit.js" "bridge/tricks.js" "bridge/view.js"
    "draughts/answer.js" "draughts/board.js" "draughts/counting.js" "draughts/game.js" "draughts/playing.js"
    "draughts/reading.js" "draughts/recorded.js" "draughts/searching.js" "draughts/set-up.js" "draughts/study.js"
    "draughts/style.css" "draughts/view.js"
};

/// The media type and the text of a file, given its path without the first slash.
pub fn file(path: &str) -> Option<(&'static str, &'static str)> {
    let path = if path.is_empty() { "index.html" } else { path };
    let &(name, text) = FILES.iter().find(|&&(name, _)| name == path)?;
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}
