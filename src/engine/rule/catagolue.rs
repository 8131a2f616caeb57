//! Catagolue's spellings of rules with a range, and its name for a rule.

use super::range::counts::Counts;
use super::range::shape::Shape;
use super::{Family, Neighbourhood, Rule};

/// Golly's notation for `r5b34t45s34t58`, `r2b000060s0003c0z`, or either after a number of states such as `g4`.
/// `text` is in lower case.
pub(super) fn range_notation(text: &str) -> Option<String> {
    let (states, rest) = text.split_once('r')?;
    let states: u16 = if states.is_empty() { 0 } else { states.strip_prefix('g')?.parse().ok()? };
    let (range, rest) = rest.split_once('b')?;
    let (range, (birth, survival)): (u16, _) = (range.parse().ok()?, rest.split_once('s')?);
    if let (Some((b, last_b)), Some((s, last_s))) = (birth.split_once('t'), survival.split_once('t')) {
        return Some(format!("r{range},c{states},m1,s{s}..{last_s},b{b}..{last_b},nm"));
    }
    // A bit for each count from 1 on, and a z for S0.
    let list = |digits: &str| {
        let digits = digits.chars().rev().map(|digit| digit.to_digit(16)).collect::<Option<Vec<u32>>>()?;
        let counts = (0..4 * digits.len()).filter(|bit| digits[bit / 4] >> (bit % 4) & 1 != 0);
        (digits.len() == usize::from(range) * (usize::from(range) + 1))
            .then(|| counts.map(|bit| (bit + 1).to_string()).collect::<Vec<_>>())
    };
    let (survival, zero) = survival.strip_suffix('z').map_or((survival, None), |digits| (digits, Some("0".into())));
    let survival: Vec<String> = zero.into_iter().chain(list(survival)?).collect();
    Some(format!("r{range},c{states},s{},b{}", survival.join(","), list(birth)?.join(",")))
}

impl Rule {
    /// As in the addresses of its pages. None for a rule that Catagolue has no such name for.
    pub(crate) fn catagolue_name(&self) -> Option<String> {
        let states = if self.without_markings().states() > 2 { format!("g{}", self.states()) } else { String::new() };
        match self.family {
            Family::Table(_) | Family::Investigator => None,
            Family::Range(rule) => {
                let (range, conditions) = (rule.neighbours.range, &rule.phases[0]);
                let digits = |counts: &Counts, first: u32| -> String {
                    let digit =
                        |place: u32| (0..4).map(|bit| u32::from(counts.contains(first + 4 * place + bit)) << bit).sum();
                    (0..range * (range + 1)).rev().filter_map(|place| char::from_digit(digit(place), 16)).collect()
                };
                match (conditions.birth.runs(), conditions.survival.runs()) {
                    _ if rule.neighbours.shape != Shape::Moore || self.has_b0() => None,
                    ([b], [s]) if (2..=7).contains(&range) => {
                        Some(format!("{states}r{range}b{}t{}s{}t{}", b.start(), b.end(), s.start().max(&1), s.end()))
                    }
                    _ => (2..=5).contains(&range).then(|| {
                        let zero = if conditions.survival.contains(1) { "z" } else { "" };
                        format!(
                            "{states}r{range}b{}s{}{zero}",
                            digits(&conditions.birth, 1),
                            digits(&conditions.survival, 2)
                        )
                    }),
                }
            }
            _ => {
                let base = Self { family: Family::Plain, ..*self }.to_string();
                let has_name =
                    base.starts_with('B') && (states.is_empty() || self.neighbourhood != Neighbourhood::VonNeumann);
                has_name.then(|| states + &base.to_ascii_lowercase().replace('/', ""))
            }
        }
    }
}
