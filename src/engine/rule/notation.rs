//! Reads and writes rule strings.

use std::fmt;
use std::str::FromStr;

use super::{Neighbourhood, Rule, cell, hensel, names};
use crate::engine::block::bits;
use crate::engine::error::{Error, Result, invalid};

/// Which arrangements of neighbours one half of a rule (birth or survival) accepts.
type Conditions = [bool; 512];

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let plain =
            names::notation_of(text).unwrap_or(text).split_whitespace().collect::<String>().to_ascii_lowercase();
        if plain.is_empty() {
            return invalid("the rule is empty: expected something like B3/S23");
        }
        if let Some(family) = foreign_family(&plain) {
            return invalid(match names::near_miss(text) {
                Some(name) => format!("there is no rule '{text}': did you mean {name}?"),
                None => format!("the rule '{text}' is {family}, which Lifescope does not support"),
            });
        }
        parse(&plain).map_err(|cause| Error::Invalid(format!("cannot read the rule '{text}': {cause}")))
    }
}

fn is_hexagonal_with_letters(rule: &str) -> bool {
    let is_notation = |rule: &str| rule.chars().all(|c| c.is_ascii_digit() || "bs/_-omp".contains(c));
    rule.strip_suffix('h')
        .is_some_and(|rule| is_notation(rule) && rule.contains(['o', 'm', 'p']) && rule.contains(['2', '3', '4']))
}

fn foreign_family(rule: &str) -> Option<&'static str> {
    let digit_after =
        |prefix: char| rule.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_notation = |c: char| c.is_ascii_digit() || "bs/_-hvaceijknqrtwyz".contains(c);
    let starts_well = rule.starts_with(|c: char| c.is_ascii_digit() || "bs/".contains(c));
    if (digit_after('r') && rule.contains(',')) || rule.matches(',').count() == 4 {
        Some("a Larger than Life rule")
    } else if digit_after('g') || (starts_well && rule.matches('/').count() == 2) {
        Some("a Generations rule")
    } else if rule.starts_with("map") {
        Some("a MAP rule")
    } else if digit_after('w') && rule[1..].parse::<u8>().is_ok() {
        Some("a one-dimensional Wolfram rule")
    } else if is_hexagonal_with_letters(rule) {
        Some("a non-totalistic hexagonal rule")
    } else if !starts_well
        || !rule.chars().all(is_notation)
        || rule
            .strip_prefix(['b', 's'])
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_alphabetic() && !"bshv".contains(c)))
    {
        Some("a rule table or an unknown name")
    } else {
        None
    }
}

fn parse(rule: &str) -> std::result::Result<Rule, String> {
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

fn conditions(mut text: &str, neighbourhood: Neighbourhood) -> std::result::Result<Conditions, String> {
    let mut accepted = [false; 512];
    let most = neighbourhood.mask().count_ones();
    while let Some(first) = text.chars().next() {
        let count = first.to_digit(10).ok_or_else(|| format!("expected a neighbour count, not '{first}'"))?;
        if count > most {
            return Err(format!("a cell has at most {most} neighbours, not {count}"));
        }
        let (letters, rest) =
            text[1..].split_at(text[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(text.len() - 1));
        if !letters.is_empty() && neighbourhood != Neighbourhood::Moore {
            return Err("letters need the eight-cell neighbourhood".into());
        }
        let (excluding, letters) = letters.strip_prefix('-').map_or((letters.is_empty(), letters), |rest| (true, rest));
        if let Some(bad) = letters.chars().find(|&letter| hensel::shapes(count).all(|(known, _)| known != letter)) {
            return Err(format!("'{bad}' is not an arrangement of {count} neighbours"));
        }
        for cells in (0..512usize).filter(|cells| cells.count_ones() == count) {
            accepted[cells] |= (!letters.is_empty()
                && hensel::letter(cells).is_some_and(|letter| letters.contains(letter)))
                != excluding;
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

    fn write_half(&self, out: &mut fmt::Formatter<'_>, centre: usize) -> fmt::Result {
        for count in 0..=self.neighbourhood.mask().count_ones() {
            let letters = |accepted: bool| -> String {
                hensel::shapes(count)
                    .filter(|(_, shape)| self.lives(shape | centre) == accepted)
                    .map(|(letter, _)| letter)
                    .collect()
            };
            let (with, without) = (letters(true), letters(false));
            if self.neighbourhood != Neighbourhood::Moore || with.is_empty() || without.is_empty() {
                if self.lives(self.some_neighbours(count) | centre) {
                    write!(out, "{count}")?;
                }
            } else if with.len() <= without.len() + 1 {
                write!(out, "{count}{with}")?;
            } else {
                write!(out, "{count}-{without}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Rule {
    /// Golly's canonical spelling.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("B")?;
        self.write_half(out, 0)?;
        out.write_str("/S")?;
        self.write_half(out, cell::CENTRE)?;
        out.write_str(match self.neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::Hexagonal => "H",
            Neighbourhood::VonNeumann => "V",
        })
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
