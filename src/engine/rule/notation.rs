//! Reads and writes rule strings.

use std::fmt;
use std::str::FromStr;

use super::map::Dialect;
use super::range::RangeRule;
use super::table::{self, Table};
use super::{Family, Neighbourhood, Rule, Tiling, catagolue, cell, hensel, map, names, range, unsupported};
use crate::engine::block::bits;
use crate::engine::error::{Error, Result, invalid};

/// Of the names of rules that add states to a rule of two.
const ENDINGS: [(&str, Family); 3] =
    [("History", Family::History), ("Super", Family::Super), ("Investigator", Family::Investigator)];

type Parsed<T> = std::result::Result<T, String>;

/// Which arrangements of neighbours one half of a rule (birth or survival) accepts.
type Conditions = [bool; 512];

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.starts_with("@RULE") {
            return Table::parse(text).map(Self::of_table);
        }
        let plain: String = names::notation_of(text).unwrap_or(text).split_whitespace().collect();
        let lower = plain.to_ascii_lowercase();
        match parse_any(&plain) {
            Ok(rule) => Ok(rule),
            _ if plain.is_empty() => invalid("the rule is empty: expected something like B3/S23"),
            _ if let Some(file) = table::built_in(&lower) => Table::parse(file).map(Self::of_table),
            _ if let Some(family) = unsupported::family_of(&lower) => {
                invalid(format!("the rule '{text}' is among {family}, which Lifescope does not support"))
            }
            Err(cause) if is_meant_as_notation(&lower) => invalid(format!("cannot read the rule '{text}': {cause}")),
            _ => invalid(match names::near_miss(text) {
                Some(name) => format!("there is no rule '{text}' (did you mean {name}?)"),
                None => format!("there is no rule '{text}'"),
            }),
        }
    }
}

impl Rule {
    pub(crate) fn of_table(table: &'static Table) -> Self {
        Self { is_isotropic: table.is_isotropic(), ..Self::of_family(Family::Table(table), table.neighbourhood) }
    }

    fn of_range(rule: &'static RangeRule) -> Self {
        let is_hexagonal = rule.neighbours.tiling == Tiling::Hexagons;
        Self::of_family(Family::Range(rule), if is_hexagonal { Neighbourhood::Hexagonal } else { Neighbourhood::Moore })
    }
}

/// `text` is in lower case.
fn is_meant_as_notation(text: &str) -> bool {
    let rest = text.strip_prefix(['b', 's', 'g', 'w']).unwrap_or(text);
    let is_notation = |c: char| c.is_ascii_digit() || "bsg_-hvaceijknqrtwyzomp".contains(c);
    let rest = ENDINGS.into_iter().find_map(|(end, _)| rest.strip_suffix(&end.to_ascii_lowercase())).unwrap_or(rest);
    text.contains(['/', ',', '='])
        || catagolue::range_notation(text).is_some()
        || (text.starts_with("map") && text.len() > 20)
        || (rest.starts_with(|c: char| c.is_ascii_digit()) && rest.chars().all(is_notation))
}

/// Of a text that is no rule by itself.
pub(crate) fn could_name_a_table(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    table::is_name(text) && !is_meant_as_notation(&lower) && unsupported::family_of(&lower).is_none()
}

/// Of a text that is a rule by itself: whether a rule file of this name goes first. As in Golly, none
/// goes before a notation, or before `Life`.
pub(crate) fn yields_to_a_table(text: &str) -> bool {
    table::is_name(text) && !text.eq_ignore_ascii_case("life") && parse_any(text).is_err()
}

/// `text` has no spaces.
fn parse_any(text: &str) -> Parsed<Rule> {
    let lower = text.to_ascii_lowercase();
    if let Some((length, family)) = ENDINGS
        .into_iter()
        .find_map(|(end, family)| Some((lower.strip_suffix(&end.to_ascii_lowercase())?.len(), family)))
    {
        let base = if length == 0 {
            Rule::default()
        } else {
            let base = text[..length].strip_suffix(['-', '_']).and_then(names::notation_of);
            let base = names::notation_of(&text[..length]).or(base).unwrap_or(&text[..length]);
            parse_two_states(base, Dialect::ManyStates)?
        };
        if family == Family::Investigator && base.lives(0) {
            return Err("an Investigator rule can have no B0".into());
        }
        return Ok(Rule { family, ..base });
    } else if range::notation::is_notation(&lower) {
        return RangeRule::parse(&lower).map(Rule::of_range);
    } else if let Some(notation) = catagolue::range_notation(&lower) {
        return RangeRule::parse(&notation).map(Rule::of_range);
    }
    let Some((base, states)) = split_generations(text, &lower) else {
        return parse_two_states(text, Dialect::TwoStates);
    };
    let states =
        states.parse().ok().filter(|states| (2..=256).contains(states)).ok_or("there can be from 2 to 256 states")?;
    match parse_two_states(&base, Dialect::ManyStates)? {
        base if states == 2 => Ok(base),
        base if base.lives(0) => Err("with more than two states there can be no B0".into()),
        base => Ok(Rule { family: Family::Generations(states), ..base }),
    }
}

/// The two-state rule and the number of states, from `345/2/4H`, `B2/S345/C4`, `G4/S345/B2` or `g4b2s345`.
fn split_generations<'a>(text: &str, lower: &'a str) -> Option<(String, &'a str)> {
    if let Some(rest) = lower.strip_prefix('g') {
        let (states, base) = rest.split_at(rest.find(['b', 's', '/', '_'])?);
        return Some((base.strip_prefix(['/', '_']).unwrap_or(base).into(), states));
    }
    let (base, last) = lower.rsplit_once(['/', '_'])?;
    let is_split = match lower.strip_prefix("map") {
        Some(code) => !map::is_whole(code),
        None => base.contains(['/', '_']),
    };
    let states = last.trim_end_matches(['h', 'v']);
    is_split
        .then(|| (format!("{}{}", &text[..base.len()], &last[states.len()..]), states.trim_start_matches(['c', 'g'])))
}

fn parse_two_states(text: &str, dialect: Dialect) -> Parsed<Rule> {
    let lower = text.to_ascii_lowercase();
    if lower.starts_with("map") {
        map::parse(&text[3..], dialect)
    } else if let Some(number) = lower.strip_prefix('w') {
        let number = number.parse::<u8>().ok().filter(|number| number % 2 == 0);
        number.map(map::wolfram).ok_or("a Wolfram rule must be an even number from 0 to 254".into())
    } else {
        parse(&lower)
    }
}

impl Neighbourhood {
    /// The letters of a count, each with one of its arrangements.
    fn shapes(self, count: u32) -> Vec<(char, usize)> {
        match self {
            Self::Moore => hensel::shapes(count).collect(),
            Self::Hexagonal => hensel::hexagonal_shapes(count).collect(),
            Self::VonNeumann => Vec::new(),
        }
    }
}

fn parse(rule: &str) -> Parsed<Rule> {
    let (rule, neighbourhood) = match (rule.strip_suffix('h'), rule.strip_suffix('v')) {
        (Some(rule), _) => (rule, Neighbourhood::Hexagonal),
        (_, Some(rule)) => (rule, Neighbourhood::VonNeumann),
        _ => (rule, Neighbourhood::Moore),
    };
    let (first, second) = match rule.split_once(['/', '_']) {
        Some(halves) => halves,
        None if rule.starts_with(['b', 's']) => {
            rule.split_at(rule[1..].find(['b', 's']).map_or(rule.len(), |at| at + 1))
        }
        None => return Err("expected B…/S…, such as B3/S23".into()),
    };
    // Without letters, survival comes first.
    let (birth, survival) =
        if first.starts_with('b') || second.starts_with('s') { (first, second) } else { (second, first) };
    let birth = conditions(birth.strip_prefix('b').unwrap_or(birth), neighbourhood)?;
    let survival = conditions(survival.strip_prefix('s').unwrap_or(survival), neighbourhood)?;
    let half = |cells: usize| if cells & cell::CENTRE == 0 { &birth } else { &survival };
    Ok(Rule::from_fn(neighbourhood, |cells| half(cells)[cells & neighbourhood.mask()]))
}

fn conditions(mut text: &str, neighbourhood: Neighbourhood) -> Parsed<Conditions> {
    let mut accepted = [false; 512];
    let most = neighbourhood.mask().count_ones();
    while let Some(first) = text.chars().next() {
        let count = first.to_digit(10).ok_or_else(|| format!("expected a neighbour count, not '{first}'"))?;
        if count > most {
            return Err(format!("a cell has at most {most} neighbours, not {count}"));
        }
        let (letters, rest) =
            text[1..].split_at(text[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(text.len() - 1));
        if !letters.is_empty() && neighbourhood == Neighbourhood::VonNeumann {
            return Err("letters need six or eight neighbours".into());
        }
        let shapes = neighbourhood.shapes(count);
        let (excluding, letters) = letters.strip_prefix('-').map_or((letters.is_empty(), letters), |rest| (true, rest));
        if let Some(bad) = letters.chars().find(|&letter| shapes.iter().all(|&(known, _)| known != letter)) {
            return Err(format!("'{bad}' is not an arrangement of {count} neighbours"));
        }
        for cells in (0..512usize).filter(|cells| cells.count_ones() == count) {
            let is_listed = |&(letter, shape): &(char, usize)| {
                letters.contains(letter) && neighbourhood.standard(shape) == neighbourhood.standard(cells)
            };
            accepted[cells] |= shapes.iter().any(is_listed) != excluding;
        }
        text = rest;
    }
    Ok(accepted)
}

impl Rule {
    /// Some `count` of this rule's neighbours, as bits of a neighbourhood.
    pub(crate) fn some_neighbours(&self, count: u32) -> usize {
        bits(self.neighbourhood.mask() as u64).take(count as usize).map(|bit| 1 << bit).sum()
    }

    fn half(&self, centre: usize) -> String {
        let mut out = String::new();
        for count in 0..=self.neighbourhood.mask().count_ones() {
            let letters = |accepted: bool| -> String {
                (self.neighbourhood.shapes(count).into_iter())
                    .filter(|(_, shape)| self.lives(shape | centre) == accepted)
                    .map(|(letter, _)| letter)
                    .collect()
            };
            let (with, without) = (letters(true), letters(false));
            if with.is_empty() || without.is_empty() {
                if self.lives(self.some_neighbours(count) | centre) {
                    out += &count.to_string();
                }
            } else if with.len() <= without.len() + 1 {
                out += &format!("{count}{with}");
            } else {
                out += &format!("{count}-{without}");
            }
        }
        out
    }

    /// A text that parses as this rule anywhere: of a table, the table itself.
    pub(crate) fn definition(&self) -> String {
        self.own_table().map_or_else(|| self.to_string(), |table| table.text.clone())
    }

    /// The table, unless Golly comes with it too.
    pub(crate) fn own_table(&self) -> Option<&'static Table> {
        match self.family {
            Family::Table(table) if !table.is_from(table::WIRE_WORLD) => Some(table),
            _ => None,
        }
    }
}

impl fmt::Display for Rule {
    /// Golly's canonical spelling.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let base = Self { family: Family::Plain, ..*self };
        let grid = ["", "H", "V"][self.neighbourhood as usize];
        let has_letters = self.is_isotropic && (self.neighbourhood != Neighbourhood::VonNeumann || base.is_life_like());
        let halves = || (self.half(0), self.half(cell::CENTRE));
        match self.family {
            Family::Range(rule) => out.write_str(&rule.spelling),
            Family::Table(table) => out.write_str(&table.name),
            Family::History | Family::Super | Family::Investigator => {
                let end = ENDINGS.into_iter().find(|&(_, family)| family == self.family).map_or("", |(end, _)| end);
                match base.to_string() {
                    _ if base.is_conway() => write!(out, "Life{end}"),
                    text if text.starts_with("MAP") => write!(out, "{}{end}", map::spell(&base, Dialect::ManyStates)),
                    text => write!(out, "{text}{end}"),
                }
            }
            Family::Generations(states) if has_letters => write!(out, "{}/{}/{states}{grid}", halves().1, halves().0),
            Family::Generations(states) => write!(out, "{}/{states}", map::spell(&base, Dialect::ManyStates)),
            Family::Plain if has_letters => write!(out, "B{}/S{}{grid}", halves().0, halves().1),
            Family::Plain => out.write_str(
                &map::wolfram_number(self)
                    .map_or_else(|| map::spell(self, Dialect::TwoStates), |number| format!("W{number}")),
            ),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
