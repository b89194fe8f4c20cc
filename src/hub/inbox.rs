//! The GUI's messages. A thread reads them, so that a search can look for `stop` and `ping` without waiting.

use super::message::Message;
use crate::batch::lines::{LONGEST_LINE, Lines};
use crate::output::print;
use setrograde_probe::{Error, Result};
use std::collections::VecDeque;
use std::io::{self, BufReader};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, TryRecvError};

/// How many messages may wait, in the channel and again in the queue.
const MOST_WAITING: usize = 256;

/// Stands for the command of a line that was cut off. No real one has a space.
pub const TOO_LONG: &str = "too long";

pub struct Inbox {
    incoming: Receiver<Message>,
    /// Those that came during a search, and are for after it.
    put_off: VecDeque<Message>,
}

impl Inbox {
    pub fn of_standard_input() -> Result<Inbox> {
        let (sender, incoming) = mpsc::sync_channel(MOST_WAITING);
        let read = move || {
            let mut lines = Lines::new(BufReader::new(io::stdin()));
            // Input that fails is input that has ended.
            while lines.advance(Path::new("-"), || Ok(())).unwrap_or(false) {
                let mut message = Message::parse(&String::from_utf8_lossy(&lines.line));
                if lines.line.len() > LONGEST_LINE {
                    message.command = TOO_LONG.into();
                }
                if sender.send(message).is_err() {
                    break;
                }
            }
        };
        std::thread::Builder::new()
            .spawn(read)
            .map_err(|error| Error::Refused(format!("cannot start a thread: {error}")))?;
        Ok(Inbox { incoming, put_off: VecDeque::new() })
    }

    /// Waits for the next message. There is none once the GUI has gone.
    pub fn next(&mut self) -> Option<Message> {
        self.put_off.pop_front().or_else(|| self.incoming.recv().ok())
    }

    /// During a search: answers each `ping` that has come, and says whether to stop.
    pub fn should_stop(&mut self) -> bool {
        // Whatever follows another `go` is about that search.
        while self.put_off.len() < MOST_WAITING && self.put_off.iter().all(|message| message.command != "go") {
            let message = match self.incoming.try_recv() {
                Ok(message) => message,
                Err(error) => return error == TryRecvError::Disconnected,
            };
            match message.command.as_str() {
                "stop" => return true,
                "ping" if print("pong").is_err() => return true,
                "ping" => {}
                "quit" => {
                    self.put_off = [message].into();
                    return true;
                }
                _ => self.put_off.push_back(message),
            }
        }
        false
    }
}
