//! No proof, however it is made, takes much more memory to read and check than its own size.

use setrograde::verify::strategy::{MOST_NODES, Proof};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// The bytes that this thread has allocated, less those that it has freed.
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size() as isize);
        PEAK.set(PEAK.get().max(HELD.get()));
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const LAST_NODE: &str = r#"{"position": "W:W:BK17", "moves": []}"#;
const PROOF: &str = r#"{"proof_version": 1, "game": "checkers", "position": "B:WK14:BK10", "value": "win", "graphs": [
    {"claim": "Black wins", "nodes": [
        {"position": "B:WK14:BK10", "moves": [["10x17", 1]]},
        {"position": "W:W:BK17", "moves": []}]}]}"#;
const MEGABYTE: usize = 1 << 20;

struct Reading {
    /// The refusal, or else what the check finds.
    result: Result<Result<(), String>, String>,
    size: usize,
    peak: usize,
}

/// Reads and checks the proof with one part of its text replaced.
fn read_with(old: &str, new: &str) -> Reading {
    assert!(PROOF.contains(old), "{old}");
    let json = PROOF.replacen(old, new, 1);
    HELD.set(0);
    PEAK.set(0);
    let result = Proof::parse(json.as_bytes()).map(|proof| proof.check()).map_err(|error| error.to_string());
    Reading { result, size: json.len(), peak: PEAK.get() as usize }
}

fn list(item: &str, count: usize) -> String {
    format!("[{}]", vec![item; count].join(","))
}

#[track_caller]
fn assert_refused_at_once(old: &str, new: &str, cause: &str) {
    let Reading { result, size, peak } = read_with(old, new);
    assert!(result.as_ref().is_err_and(|refusal| refusal.contains(cause)), "{old}: {result:?}");
    assert!(size > MEGABYTE && peak < MEGABYTE / 10, "{old}: {peak} bytes to read {size}");
}

#[test]
fn a_list_or_object_in_place_of_a_word_or_number_is_refused_at_once() {
    let values = [list("0", MEGABYTE), format!(r#"{{"a": {}}}"#, list(r#"{"":0}"#, MEGABYTE)), "[".repeat(MEGABYTE)];
    for value in &values {
        for old in [r#""win""#, r#""checkers""#, r#""B:WK14:BK10""#, r#""Black wins""#, r#""10x17""#, "1"] {
            assert_refused_at_once(old, value, "invalid type");
        }
    }
}

#[test]
fn a_long_string_is_refused_at_once_wherever_it_stands() {
    for piece in ["a", "\x7f", r"\n", r#"\""#] {
        let string = format!(r#""{}""#, piece.repeat(MEGABYTE));
        for old in [r#""win""#, r#""checkers""#, r#""game""#, r#""10x17""#, "1", "[]", LAST_NODE] {
            assert_refused_at_once(old, &string, "more than 65536 bytes");
        }
    }
}

#[test]
fn lists_past_their_limits_are_refused_there() {
    let graphs = r#"{"claim": "", "nodes": []},"#.repeat(MEGABYTE / 10);
    assert_refused_at_once(r#"{"claim""#, &(graphs + r#"{"claim""#), "more than 2 graphs");
    assert_refused_at_once("[]", &list(r#"["",0]"#, MEGABYTE), "more than 1000 moves");
    let Reading { result, size, peak } = read_with(LAST_NODE, &vec![LAST_NODE; 4 * MOST_NODES].join(","));
    assert!(result.unwrap_err().contains("more than 250000 nodes") && peak < size, "{peak} bytes to read {size}");
}

#[test]
fn unknown_fields_are_skipped() {
    let deep = "[".repeat(MEGABYTE) + &"]".repeat(MEGABYTE);
    for value in [list(r#"{"":[0]}"#, MEGABYTE), deep, r#""a \"remark\" \\""#.into()] {
        for old in [r#""game""#, r#""claim""#, r#""moves""#] {
            let Reading { result, size, peak } = read_with(old, &format!(r#""more": {value}, {old}"#));
            assert!(result == Ok(Ok(())) && peak < size + 10_000, "{result:?}: {peak} bytes to read {size}");
        }
    }
}

#[test]
fn the_densest_graphs_within_the_limits_take_a_small_multiple_of_their_size() {
    // A vector has most room to spare just past a power of two.
    for (moves, nodes) in [(0, 1 << 17), (0, MOST_NODES - 1), (1, 1 << 17), (5, 1 << 16), (513, 1 << 10)] {
        let node = format!(r#"{{"position":"","moves":{}}}"#, list(r#"["a",0]"#, moves));
        let Reading { result, size, peak } = read_with(LAST_NODE, &vec![&node[..]; nodes].join(","));
        assert!(matches!(result, Ok(Err(_))) && peak < 6 * size, "{moves} moves: {peak} bytes to read {size}");
    }
}
