//! The files of the page, which are part of the program.

macro_rules! files {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../../page/src/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &files! {
    "index.html" "style.css" "icon.svg"
    "main.js" "common.js" "bridge.js" "draughts.js" "finite.js" "tables.js"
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
