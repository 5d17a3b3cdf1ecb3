//! Numbers as people type them: `+5`, `−2`, `1M`, `1,000,000`.

use super::{NotationError, plain};

const HOW: &str = "write a whole number like `50000`, `250k`, `1M`, `1e6` or `1,000,000`";
const SUFFIXES: [(&str, i32); 6] = [("thousand", 3), ("million", 6), ("billion", 9), ("k", 3), ("m", 6), ("b", 9)];

fn tidy(text: &str) -> String {
    text.chars().map(plain).collect::<String>().trim().to_ascii_lowercase()
}

/// A finite number. A comma is refused, since `1,500` means two things.
pub fn parse_number(text: &str) -> Option<f64> {
    let text = tidy(text);
    let (sign, size) = text.split_at(usize::from(text.starts_with(['+', '-'])));
    let size = size.trim_start();
    if !size.starts_with(|letter: char| letter.is_ascii_digit() || letter == '.') {
        return None;
    }
    // Adding zero turns -0 into 0.
    format!("{sign}{}", size.replace('_', ""))
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .map(|number| number + 0.0)
}

/// A whole number of things, such as trials. It is worked out in integers, so it is exact.
pub fn parse_count(text: &str) -> Result<u64, NotationError> {
    let fail = |problem: &str| {
        let shown: String = text.trim().chars().take(40).collect();
        NotationError::new(0..text.len(), format!("`{}` {problem}", shown.escape_debug()), HOW)
    };
    let tidy = tidy(text);
    let unsigned = tidy.strip_prefix('+').unwrap_or(&tidy);
    let (number, power) = split_power(unsigned).ok_or_else(|| fail("is not a count"))?;
    let number = match ungroup(number) {
        Some(_) if power.is_some() && number.contains(',') => return Err(fail("can be read in two ways")),
        Some(digits) if number.matches('.').count() != 1 => digits,
        Some(_) if power.is_none() => return Err(fail("can be read in two ways")),
        _ => number.replace('_', ""),
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((&number, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits = format!("0{whole}{fraction}");
    if matches!(number.as_str(), "" | ".") || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(fail("is not a count"));
    }
    let zeros = u32::try_from(i64::from(power.unwrap_or(0)) - fraction.len() as i64)
        .map_err(|_| fail("is not a whole number"))?;
    let count = digits.parse::<u64>().ok().and_then(|digits| digits.checked_mul(10_u64.checked_pow(zeros)?));
    count.ok_or_else(|| fail("is too large"))
}

/// The number, and the power of ten that follows it.
fn split_power(text: &str) -> Option<(&str, Option<i32>)> {
    let suffixed =
        SUFFIXES.iter().find_map(|&(suffix, power)| Some((text.strip_suffix(suffix)?.trim_end(), Some(power))));
    match (suffixed, text.split_once('e')) {
        (Some(found), _) => Some(found),
        (None, Some((number, power))) => Some((number, Some(power.parse().ok()?))),
        (None, None) => Some((text, None)),
    }
}

/// The digits of a number written in groups of three.
fn ungroup(number: &str) -> Option<String> {
    let separator = number.chars().find(|letter| matches!(letter, ',' | '.' | ' ' | '\''))?;
    let (first, rest) = number.split_once(separator)?;
    let grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(separator).all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()));
    grouped.then(|| number.replace(separator, ""))
}
