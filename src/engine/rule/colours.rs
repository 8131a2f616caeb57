//! The colours of states, as Golly has them.

use super::gradient::{Colour, RED, YELLOW, gradient, usual};
use super::{Family, Rule, investigator};

/// From state 1 on.
const HISTORY: [u32; 6] = [0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060];
#[rustfmt::skip]
const SUPER: [u32; 25] = [
    0x00ff00, 0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080, 0x00bfff, 0x004080, 0x40e0d0, 0x008040,
    0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500, 0xf5deb3, 0x00ffff, 0xc0c0c0, 0xc0ff80, 0xffb6c1, 0x00ff7f, 0x010101,
    0xff007f,
];

#[rustfmt::skip]
const INVESTIGATOR: [u32; 20] = [
    0x00ec5b, 0x00c0fe, 0xfe0000, 0xfefefe, 0x4b4b4b, 0xef29fe, 0x400080, 0xfee600, 0x968000, 0x82c800, 0x007828, 0xfe8c00,
    0x8c4600, 0x0000fe, 0xc0c0c0, 0x808080, 0xfe708c, 0xae00a8, 0x00987f, 0x00493b,
];

/// From state 1 on, in History and Super rules alike.
const MARKINGS: [&str; 6] = ["alive", "was alive", "marked, alive", "marked, dead", "start, alive", "boundary"];

impl Rule {
    /// What a state is for, if the rule says.
    pub(crate) fn name_of_state(&self, state: u8) -> Option<&'static str> {
        if self.family == Family::Investigator {
            return ["alive"].iter().chain(&investigator::NAMES).nth(usize::from(state).checked_sub(1)?).copied();
        }
        let further = if state % 2 == 1 { "another mark, alive" } else { "another mark, dead" };
        let name = MARKINGS.get(usize::from(state).checked_sub(1)?).copied().unwrap_or(further);
        self.has_markings().then_some(name)
    }

    /// For each state. None for an ordinary rule of two states, which a theme colours.
    pub(crate) fn colours(&self) -> Option<Vec<Colour>> {
        let listed =
            |list: &[u32]| [0].iter().chain(list).map(|hex| [16, 8, 0].map(|shift| (hex >> shift) as u8)).collect();
        Some(match self.family {
            Family::Plain => return None,
            Family::Generations(states) => usual(states),
            Family::History => listed(&HISTORY),
            Family::Super => listed(&SUPER),
            Family::Investigator => listed(&INVESTIGATOR),
            Family::Range(rule) => gradient(YELLOW, RED, rule.states),
            Family::Table(table) => table.colours.clone(),
        })
    }
}
