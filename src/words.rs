//! Numbers and phrases as people write them.

/// With a capital letter.
pub(crate) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// With commas between the thousands.
pub(crate) fn grouped(number: impl ToString) -> String {
    let text = number.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{sign}{}", groups.join(","))
}

/// In a few letters, such as `980`, `12.5k` or `3.1M`.
pub(crate) fn rounded(number: f64) -> String {
    let unit = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")].into_iter().find(|&(unit, _)| number >= unit);
    match unit {
        _ if number >= 1e15 => format!("{number:.0e}"),
        Some((unit, letter)) if number >= 1e4 => {
            format!("{:.*}{letter}", usize::from(number < 100.0 * unit), number / unit)
        }
        _ => grouped(number),
    }
}

/// `1 cell` or `1,024 cells`.
pub(crate) fn counted(number: impl ToString, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `a glider`, `an eater 1` or `3 loaves`.
pub(crate) fn so_many(count: usize, name: &str) -> String {
    let is_one_word = name.chars().all(|letter| letter.is_ascii_lowercase());
    match count {
        1 if name.starts_with(['a', 'e', 'i', 'o', 'u', '8']) || name.starts_with("11-") || name.starts_with("18-") => {
            format!("an {name}")
        }
        1 => format!("a {name}"),
        _ if name == "loaf" => format!("{} loaves", grouped(count)),
        _ if is_one_word && !name.ends_with(['s', 'x', 'y', 'h']) => counted(count, name),
        _ => format!("{} × {name}", grouped(count)),
    }
}

/// Reads `12,345`, `2^30`, `10^9` or `3e6`.
pub(crate) fn parse_count(text: &str) -> Option<u128> {
    let text: String = text.chars().filter(|c| !", _".contains(*c)).collect::<String>().to_lowercase();
    match (text.split_once('^'), text.split_once('e')) {
        (Some((base, exponent)), _) => base.parse::<u128>().ok()?.checked_pow(exponent.parse().ok()?),
        (_, Some((digits, exponent))) => {
            digits.parse::<u128>().ok()?.checked_mul(10u128.checked_pow(exponent.parse().ok()?)?)
        }
        _ => text.parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_shown_and_read_as_people_write_them() {
        assert_eq!([grouped(0), grouped(-123_456), grouped(1_234_567)], ["0", "-123,456", "1,234,567"]);
        assert_eq!(
            ["1,000", "2^10", "3E6", "2^128", "-1", ""].map(parse_count),
            [Some(1000), Some(1024), Some(3_000_000), None, None, None]
        );
    }
}
