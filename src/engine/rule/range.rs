//! Rules that count the live cells within a range: Larger than Life, and HROT.

use std::ops::RangeInclusive;

use super::intern::{Interned, Registry};

const LONGEST_RANGE: u32 = 500;
const MOST_INTERVALS: usize = 100;

static REGISTRY: Registry<RangeRule> = Registry::new();

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Moore,
    VonNeumann,
    Circular,
}

type Counts = Vec<RangeInclusive<u32>>;

/// The counts at which a cell is alive next.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Conditions {
    pub birth: Counts,
    /// These count the cell itself.
    pub survival: Counts,
}

#[derive(PartialEq, Eq)]
pub(crate) struct RangeRule {
    /// Golly's.
    pub spelling: String,
    pub range: u32,
    /// Beyond two, they are those of Generations.
    pub states: u16,
    pub shape: Shape,
    /// What is really run from even and from odd generations. See [`Rule::phases`](super::Rule::phases).
    pub phases: [Conditions; 2],
    /// Whether it has B0, and so stores some generations inverted.
    pub is_inverted: bool,
}

impl Conditions {
    pub fn has_b0(&self) -> bool {
        self.birth.iter().any(|counts| counts.contains(&0))
    }

    /// Two without B0 that together run like this one. `all` is the count of a cell in a full neighbourhood.
    fn without_b0(&self, all: u32) -> [Self; 2] {
        let inverting = |before: bool, after: bool| {
            let counts = |is_alive: bool| {
                let listed = if is_alive == before { &self.birth } else { &self.survival };
                let lives = |count: u32| listed.iter().any(|counts| counts.contains(&count)) != after;
                let living: Vec<u32> =
                    (0..=all).filter(|&count| lives(if before { all - count } else { count })).collect();
                living.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]).collect()
            };
            Self { birth: counts(false), survival: counts(true) }
        };
        if self.survival.iter().any(|counts| counts.contains(&all)) {
            [inverting(true, true), inverting(true, true)]
        } else {
            [inverting(false, true), inverting(true, false)]
        }
    }
}

impl Interned for RangeRule {
    fn text(&self) -> &str {
        &self.spelling
    }

    fn bytes(&self) -> usize {
        1000 + 10 * self.spelling.len()
    }
}

impl RangeRule {
    /// How far up and down a cell sees, this many columns to its side.
    pub fn reach(&self, column: u32) -> u32 {
        match self.shape {
            Shape::Moore => self.range,
            Shape::VonNeumann => self.range - column,
            // Less than half a cell further than the range.
            Shape::Circular => (self.range * (self.range + 1) - column * column).isqrt(),
        }
    }

    /// With the cell itself.
    pub fn neighbours(&self) -> u32 {
        (0..=2 * self.range).map(|column| 2 * self.reach(column.abs_diff(self.range)) + 1).sum()
    }
}

/// `text` is in lower case, without spaces.
pub(super) fn is_notation(text: &str) -> bool {
    let is_number = |part: &str| part.parse::<u64>().is_ok();
    text.split_once(',').is_some_and(|(first, _)| is_number(first.strip_prefix('r').unwrap_or(first)))
}

fn number(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| format!("expected a number, not '{text}'"))
}

fn counts(items: &[&str]) -> Result<Counts, String> {
    let interval = |item: &&str| {
        let (low, high) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        Some(number(low)?..=number(high)?).filter(|counts| !counts.is_empty()).ok_or(format!("{item} is backwards"))
    };
    let mut counts = items.iter().filter(|item| !item.is_empty()).map(interval).collect::<Result<Counts, _>>()?;
    counts.sort_by_key(|counts| *counts.start());
    counts.dedup_by(|next, last| {
        let joins = *next.start() <= last.end().saturating_add(1);
        *last = *last.start()..=if joins { *last.end().max(next.end()) } else { *last.end() };
        joins
    });
    if counts.len() > MOST_INTERVALS {
        Err(format!("a list can have at most {MOST_INTERVALS} parts"))
    } else {
        Ok(counts)
    }
}

pub(super) fn parse(text: &str) -> Result<&'static RangeRule, String> {
    if let [range, birth_from, birth_to, from, to] = text.split(',').collect::<Vec<_>>()[..]
        && !text.starts_with('r')
    {
        // Kellie Evans's own notation.
        return parse(&format!("r{range},c0,m1,s{from}..{to},b{birth_from}..{birth_to},nm"));
    }
    let mut fields: Vec<(char, Vec<&str>)> = Vec::new();
    for item in text.split(',') {
        let is_new = fields.iter().all(|(known, _)| !item.starts_with(*known));
        match (item.chars().next().filter(|&key| "rcmsbn".contains(key)), fields.last_mut()) {
            (None, Some(('s' | 'b', items))) if !item.is_empty() => items.push(item),
            (Some(key), _) if is_new => fields.push((key, vec![&item[1..]])),
            _ => return Err(format!("'{item}' is out of place: expected something like R2,C0,S6-9,B7-8,NM")),
        }
    }
    let field = |key: char| fields.iter().find(|(known, _)| *known == key).map(|(_, items)| &items[..]);
    let single = |key: char| field(key).map(|items| number(items[0])).transpose();
    let list = |key: char| counts(field(key).ok_or(format!("it has no {}", key.to_ascii_uppercase()))?);
    let (range, states, middle) = (single('r')?.unwrap_or(0), single('c')?.unwrap_or(0), single('m')?);
    let (shape, letter) = match field('n').map_or("m", |items| items[0]) {
        "m" => (Shape::Moore, 'M'),
        "n" => (Shape::VonNeumann, 'N'),
        "c" => (Shape::Circular, 'C'),
        _ => return Err("of its kind, only the neighbourhoods NM, NN and NC are supported".into()),
    };
    if !(1..=LONGEST_RANGE).contains(&range) {
        return Err(format!("the range must be from 1 to {LONGEST_RANGE}"));
    } else if states > 256 || middle > Some(1) {
        return Err(if states > 256 { "there can be at most 256 states" } else { "M must be 0 or 1" }.into());
    }
    let mut conditions = Conditions { birth: list('b')?, survival: list('s')? };
    let start = format!("R{range},C{}", if states > 2 { states } else { 0 });
    let (states, is_inverted) = (states.max(2) as u16, conditions.has_b0() && states <= 2);
    let mut rule = RangeRule { spelling: start, range, states, shape, phases: Default::default(), is_inverted };
    if conditions.birth.iter().chain(&conditions.survival).any(|counts| *counts.end() > rule.neighbours()) {
        return Err(format!("a cell sees only {} cells", rule.neighbours()));
    }
    let joined = |counts: &Counts| {
        let spell = |(low, high): (u32, u32)| if low == high { low.to_string() } else { format!("{low}-{high}") };
        counts.iter().map(|counts| spell(counts.clone().into_inner())).collect::<Vec<_>>().join(",")
    };
    let (survival, birth) = (joined(&conditions.survival), joined(&conditions.birth));
    rule.spelling += &match (middle, &conditions.survival[..], &conditions.birth[..]) {
        (Some(middle), [s], [b]) => {
            format!(",M{middle},S{}..{},B{}..{},N{letter}", s.start(), s.end(), b.start(), b.end())
        }
        (Some(1), ..) => format!(",M1,S{survival},B{birth},N{letter}"),
        _ if shape == Shape::Moore => format!(",S{survival},B{birth}"),
        _ => format!(",S{survival},B{birth},N{letter}"),
    };
    let own = u32::from(middle != Some(1));
    conditions.survival.iter_mut().for_each(|counts| *counts = counts.start() + own..=counts.end() + own);
    rule.phases = if is_inverted { conditions.without_b0(rule.neighbours()) } else { [conditions.clone(), conditions] };
    REGISTRY.keep(rule).map_err(|error| error.to_string())
}
