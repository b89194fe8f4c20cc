//! Sizes, times and counts as people read and type them.

use setrograde_formats::{Error, Result};
use setrograde_games::quote;

fn three_digits(number: f64) -> String {
    format!("{number:.*}", if number < 9.995 { 2 } else { usize::from(number < 99.95) })
}

/// Such as `4.62 MB`, in powers of 1000.
pub fn bytes(count: f64) -> String {
    let units = ["kB", "MB", "GB", "TB", "PB", "EB"];
    match (1..=units.len()).rfind(|&power| count >= 999.5 * 1000f64.powi(power as i32 - 1)) {
        Some(power) => format!("{} {}", three_digits(count / 1000f64.powi(power as i32)), units[power - 1]),
        None => format!("{count:.0} B"),
    }
}

/// Such as `12.3 s` or `2.50 h`.
pub fn seconds(count: f64) -> String {
    let units = [("years", 31_557_600.0), ("days", 86_400.0), ("h", 3600.0), ("min", 60.0)];
    let (name, length) = units.into_iter().find(|(_, length)| count >= 2.0 * length).unwrap_or(("s", 1.0));
    format!("{} {name}", three_digits(count / length))
}

/// Such as `512` or `1.15e10`.
pub fn rough(count: f64) -> String {
    if count < 1e5 { format!("{count:.0}") } else { format!("{count:.2e}") }
}

/// Such as `11,534,001`.
pub fn exact(count: u128) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Reads a size such as `8G`, `1.5 GiB` or `500MB`. As in Slurm, a lone letter is a power of 1024.
///
/// # Errors
/// If it is not a positive number with a unit.
pub fn parse_bytes(text: &str) -> Result<u64> {
    let lower = text.trim().to_ascii_lowercase();
    let (number, unit) = lower.split_at(lower.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(lower.len()));
    let scale = ["k", "m", "g", "t"].iter().zip(1..).find_map(|(letter, power)| match unit.strip_prefix(letter)? {
        "" | "i" | "ib" => Some(1024f64.powi(power)),
        "b" => Some(1000f64.powi(power)),
        _ => None,
    });
    match (number.trim().parse::<f64>(), scale.or((unit == "b").then_some(1.0))) {
        (Ok(number), Some(scale)) if number * scale >= 1.0 => Ok((number * scale) as u64),
        _ => Err(Error::input(format!("{} is not a size: give a number and a unit, such as 8G or 500M", quote(text)))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_and_written() {
        let read = ["2G", "1.5 GiB", "500mb", "64k"].map(|text| parse_bytes(text).unwrap());
        assert_eq!(read, [2 << 30, 3 << 29, 500_000_000, 65536]);
        assert!(["8", "G", "-1G", "0M", "2X", "1,5G"].iter().all(|text| parse_bytes(text).is_err()));
        assert_eq!([999.0, 999.9, 4_620_000.0].map(bytes), ["999 B", "1.00 kB", "4.62 MB"]);
        assert_eq!([seconds(9000.0), exact(11_534_001)], ["2.50 h", "11,534,001"]);
    }
}
