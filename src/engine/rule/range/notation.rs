//! Reads and writes the notations of rules with a range.

use super::counts::{Counts, parse_number};
use super::shape::{Neighbours, Shape};

/// A rule as its text has it.
pub(super) struct Written {
    range: u32,
    pub states: u16,
    /// Whether the cell itself is counted, if the text says.
    middle: Option<u32>,
    pub survival: Counts,
    pub birth: Counts,
    pub neighbours: Neighbours,
    /// What follows the N.
    shape: String,
}

/// `text` is in lower case, without spaces.
pub(in crate::engine::rule) fn is_notation(text: &str) -> bool {
    let is_number = |part: &str| part.parse::<u64>().is_ok();
    text.split_once(',').is_some_and(|(first, _)| is_number(first.strip_prefix('r').unwrap_or(first)))
}

impl Written {
    pub fn parse(text: &str) -> Result<Self, String> {
        if let [range, birth_from, birth_to, from, to] = text.split(',').collect::<Vec<_>>()[..]
            && !text.starts_with('r')
        {
            // Kellie Evans's own notation.
            return Self::parse(&format!("r{range},c0,m1,s{from}..{to},b{birth_from}..{birth_to},nm"));
        }
        // The weights of states follow those of the cells after a comma, and may start with any letter.
        let (text, weights) = text.find(",nw").map_or((text, None), |at| (&text[..at], Some(&text[at + 2..])));
        let mut fields: Vec<(char, Vec<&str>)> = weights.map(|weights| ('n', vec![weights])).into_iter().collect();
        for item in text.split(',') {
            let is_new = fields.iter().all(|(known, _)| !item.starts_with(*known));
            match (item.chars().next().filter(|&key| "rcmsbn".contains(key)), fields.last_mut()) {
                (None, Some(('s' | 'b', items))) if !item.is_empty() => items.push(item),
                (Some(key), _) if is_new => fields.push((key, vec![&item[1..]])),
                _ => return Err(format!("'{item}' is out of place: expected something like R2,C0,S6-9,B7-8,NM")),
            }
        }
        let field = |key: char| fields.iter().find(|(known, _)| *known == key).map(|(_, items)| &items[..]);
        let single = |key: char| field(key).map(|items| parse_number(items[0])).transpose();
        let list = |key: char| Counts::parse(field(key).ok_or(format!("it has no {}", key.to_ascii_uppercase()))?);
        let (range, states, middle) = (single('r')?.unwrap_or(0), single('c')?.unwrap_or(0), single('m')?);
        if states > 256 || middle > Some(1) {
            return Err(if states > 256 { "there can be at most 256 states" } else { "M must be 0 or 1" }.into());
        }
        let (states, shape) = (states.max(2) as u16, field('n').map_or("m", |items| items[0]));
        let neighbours = Neighbours::parse(shape, range, states)?;
        Ok(Self {
            range,
            states,
            middle,
            survival: list('s')?,
            birth: list('b')?,
            neighbours,
            shape: shape.to_ascii_uppercase(),
        })
    }

    /// What a live cell adds to its count beyond the listed one. Weights say for themselves whether it counts.
    pub fn unlisted_middle(&self) -> u32 {
        u32::from(self.middle != Some(1) && self.neighbours.shape != Shape::Weighted)
    }

    /// One that Golly reads, and runs as we do. `most` is the count of a full neighbourhood, with the cell itself.
    pub fn spelling(&self, most: u32) -> Result<String, String> {
        let (has_middle, own) = (self.middle == Some(1), u32::from(self.neighbours.shape != Shape::Weighted));
        let limit = most + u32::from(has_middle && own == 0);
        if self.birth.runs().iter().chain(self.survival.runs()).any(|run| *run.end() > limit) {
            return Err(format!("a cell can count only up to {most}"));
        }
        let (start, shape) =
            (format!("R{},C{}", self.range, if self.states > 2 { self.states } else { 0 }), &self.shape);
        let in_runs = |middle: u32, survival: &Counts, birth: &Counts| match (survival.runs(), birth.runs()) {
            ([s], [b]) => {
                Some(format!("{start},M{middle},S{}..{},B{}..{},N{shape}", s.start(), s.end(), b.start(), b.end()))
            }
            _ => None,
        };
        // Golly takes M1 only with one run of each kind and no S0, and under B0 it would ignore the M1.
        if has_middle
            && !self.birth.contains(0)
            && (own == 1 || !self.survival.contains(0))
            && let Some(text) = in_runs(1, &self.survival.shifted(0, 1..=limit), &self.birth)
        {
            return Ok(text);
        }
        let survival = self.survival.shifted(if has_middle { -i64::from(own) } else { 0 }, 0..=most - own);
        let birth = self.birth.shifted(0, 0..=most - own);
        Ok(self.middle.and_then(|_| in_runs(0, &survival, &birth)).unwrap_or_else(|| {
            let end = if shape == "M" { String::new() } else { format!(",N{shape}") };
            format!("{start},S{},B{}{end}", survival.spelling(), birth.spelling())
        }))
    }
}
