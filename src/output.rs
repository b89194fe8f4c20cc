//! Results to standard output and messages to standard error. Unlike `println!`, neither panics on a closed pipe.

use crate::guard::Guard;
use setrograde_probe::{Error, Result};
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

const BUFFER: usize = 1 << 16;

static GUARD: Mutex<Option<Guard>> = Mutex::new(None);

/// From now on, no result is written unless this guard finds the tables undisturbed.
pub fn guard_results(guard: Guard) {
    *GUARD.lock().unwrap_or_else(PoisonError::into_inner) = Some(guard);
}

fn unwritten(error: io::Error) -> Error {
    Error::io("write to", Path::new("standard output"))(error)
}

/// Buffered standard output.
pub struct Output(Vec<u8>);

impl Output {
    pub fn new() -> Output {
        Output(Vec::new())
    }

    pub fn line(&mut self, line: impl Display) -> Result<()> {
        write!(self.0, "{line}").map_err(unwritten)?;
        self.bytes(b"\n")
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.0.extend_from_slice(bytes);
        if self.0.len() < BUFFER { Ok(()) } else { self.flush() }
    }

    pub fn flush(&mut self) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let results = std::mem::take(&mut self.0);
        GUARD.lock().unwrap_or_else(PoisonError::into_inner).as_mut().map_or(Ok(()), Guard::check)?;
        let mut stdout = io::stdout().lock();
        stdout.write_all(&results).and_then(|()| stdout.flush()).map_err(unwritten)
    }
}

impl Drop for Output {
    /// The results that came before an error are written too.
    fn drop(&mut self) {
        let _ = self.flush();
    }
}

/// Writes a whole result.
pub fn print(result: impl Display) -> Result<()> {
    let mut output = Output::new();
    output.line(result).and_then(|()| output.flush())
}

/// Writes a message.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Text as one word of a POSIX shell.
pub fn shell_word(text: &str) -> String {
    // The one thing that it refuses is a zero byte, which no argument or path can hold.
    shlex::try_quote(text).map_or_else(|_| shell_word(&text.replace('\0', "\u{fffd}")), Into::into)
}

/// A path as one word of a POSIX shell, on one line. `printf` makes the bytes that text cannot show.
pub fn shell_path(path: &Path) -> String {
    if let Some(text) = path.to_str().filter(|text| !text.contains(char::is_control)) {
        return shell_word(text);
    }
    let bytes = path.as_os_str().as_encoded_bytes();
    let escaped = |&byte: &u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'/' | b'.' => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    };
    // The shell drops the newlines that end a command's output, so those alone must stand as they are.
    let newlines = bytes.iter().rev().take_while(|&&byte| byte == b'\n').count();
    let format: String = bytes[..bytes.len() - newlines].iter().map(escaped).collect();
    format!("\"$(printf '{format}'){}\"", "\n".repeat(newlines))
}

/// Arguments as one line of a POSIX shell. Each side of `--name=value` is quoted by itself, which leaves most bare.
pub fn shell_line(words: &[String]) -> String {
    let quoted = |word: &String| match word.split_once('=') {
        Some((name, value)) => format!("{}={}", shell_word(name), shell_word(value)),
        None => shell_word(word),
    };
    words.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

/// Where the tables are, unless the user says.
pub const DEFAULT_DIR: &str = "tables";

/// Whether a command needs no `--dir` to find this directory, since it is the default.
pub fn is_implied(dir: &Path) -> bool {
    dir == Path::new(DEFAULT_DIR) && std::env::var_os("SETROGRADE_DIR").is_none()
}

/// A command for the user to run on these tables, in the way that this program was started.
pub fn command(arguments: impl Display, dir: &Path) -> String {
    let by_cargo = std::env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME"));
    let program = match std::env::args_os().next() {
        _ if by_cargo && !cfg!(debug_assertions) => "cargo run --release --".into(),
        program => shell_word(&program.unwrap_or_else(|| "setrograde".into()).to_string_lossy()),
    };
    match dir.to_string_lossy() {
        _ if is_implied(dir) => format!("{program} {arguments}"),
        text if text.starts_with('-') => format!("{program} {arguments} --dir={}", shell_path(dir)),
        _ => format!("{program} {arguments} --dir {}", shell_path(dir)),
    }
}
