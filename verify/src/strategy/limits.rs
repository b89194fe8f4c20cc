//! The limits on a proof's JSON, which keep the memory to read it in proportion to its size.
//!
//! Each applies while the text is read, before anything past it is kept. Unknown fields are skipped, and take no memory.

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};
use serde_json::Value;
use std::fmt::{self, Formatter};
use std::marker::PhantomData;

/// The most nodes in one graph.
pub const MOST_NODES: usize = 250_000;
/// The most bytes in a proof's JSON.
pub const MOST_BYTES: usize = 256 << 20;

const MOST_GRAPHS: usize = 2;
/// Far more than any position has.
const MOST_MOVES: usize = 1000;
const LONGEST_STRING: usize = 65_536;

/// Refuses long strings, wherever they stand. The parser would copy a misplaced one into its error, escaped to six
/// times its length, so this must come first.
pub fn check_strings(json: &[u8]) -> Result<(), String> {
    // Where the string in hand starts, if we are in one.
    let mut start = None;
    let mut bytes = json.iter().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (start, byte) {
            (None, b'"') => start = Some(at),
            (None, _) => {}
            (Some(_), b'"') => start = None,
            (Some(start), _) if at - start > LONGEST_STRING => {
                return Err(format!("the string at byte {start} has more than {LONGEST_STRING} bytes"));
            }
            (Some(_), b'\\') => drop(bytes.next()),
            (Some(_), _) => {}
        }
    }
    Ok(())
}

/// Reads a word or a number, and stops at the first byte of anything else.
pub fn value<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
    deserializer.deserialize_any(Scalar)
}

pub fn graphs<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    deserializer.deserialize_seq(List { most: MOST_GRAPHS, what: "graphs", item: PhantomData })
}

pub fn nodes<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    deserializer.deserialize_seq(List { most: MOST_NODES, what: "nodes in a graph", item: PhantomData })
}

pub fn moves<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(String, usize)>, D::Error> {
    deserializer.deserialize_seq(List { most: MOST_MOVES, what: "moves in a node", item: PhantomData })
}

struct Scalar;

impl Visitor<'_> for Scalar {
    type Value = Value;

    fn expecting(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str("a word or a number")
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<Value, E> {
        Ok(word.into())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }
}

/// A list of limited length.
struct List<T> {
    most: usize,
    what: &'static str,
    item: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
    type Value = Vec<T>;

    fn expecting(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "a list of {}", self.what)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if list.len() == self.most {
                return Err(A::Error::custom(format_args!("it has more than {} {}", self.most, self.what)));
            }
            list.push(item);
        }
        // Half of all nodes have one move, and a vector starts with room for four.
        list.shrink_to_fit();
        Ok(list)
    }
}
