//! Rules from Golly's `.rule` files: a table of transitions or a tree, with colours.

mod lines;
mod symmetry;
mod transitions;
mod tree;

use std::sync::OnceLock;

use self::lines::{Line, Parsed};
use self::transitions::Transitions;
use self::tree::Tree;
use super::Neighbourhood;
use super::gradient::{Colour, gradient, usual};
use super::intern::{Interned, Registry};
use crate::engine::error::{Error, Result, invalid};

/// Heads (1) become tails (2), tails become wire (3), and wire beside one or two heads becomes a head.
pub(super) const WIRE_WORLD: &str = include_str!("../../../../assets/WireWorld.rule");
/// Life in two and in four colours, where a newborn takes the colour of most of its parents.
const COLOURED_LIFE: [(&str, &str); 2] = [
    ("immigration", include_str!("../../../../assets/Immigration.rule")),
    ("quadlife", include_str!("../../../../assets/QuadLife.rule")),
];
pub(crate) const LONGEST_TEXT: usize = 16 << 20;
/// With no more neighbourhoods than this, the result of each is listed.
const MOST_LISTED: u64 = 1 << 18;

static REGISTRY: Registry<Table> = Registry::new();

enum Function {
    Transitions(Transitions),
    Tree(Tree),
}

pub(crate) struct Table {
    pub name: String,
    /// The file, with only the lines that matter.
    pub text: String,
    pub states: u16,
    pub(super) neighbourhood: Neighbourhood,
    /// Where the cells are that [`Self::next`] takes, as x and y.
    pub inputs: Vec<[isize; 2]>,
    pub(super) colours: Vec<Colour>,
    function: Function,
    listed: OnceLock<Vec<u8>>,
}

impl PartialEq for Table {
    /// No two are kept with the same text.
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Table {}

impl Interned for Table {
    fn text(&self) -> &str {
        &self.text
    }

    fn bytes(&self) -> usize {
        let function = match &self.function {
            Function::Transitions(transitions) => transitions.bytes(),
            Function::Tree(tree) => tree.bytes(),
        };
        function + self.text.len() + MOST_LISTED as usize
    }
}

/// The file of a table that needs none, by its name in lower case.
pub(super) fn built_in(name: &str) -> Option<&'static str> {
    COLOURED_LIFE.into_iter().chain([("wireworld", WIRE_WORLD)]).find(|&(known, _)| known == name).map(|(_, file)| file)
}

/// Whether a line is `@TABLE` or `@TREE`, and no sentence of a description that begins with that word.
pub(crate) fn starts_transitions(line: &str) -> bool {
    let title = line.split('#').next().unwrap_or_default().trim();
    ["@TABLE", "@TREE"].iter().any(|known| title.eq_ignore_ascii_case(known))
}

/// A name becomes a part of a path and of a command.
pub(crate) fn is_name(text: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_-+.".contains(c);
    text.len() <= 200 && text.starts_with(|c: char| c.is_ascii_alphanumeric()) && text.chars().all(is_allowed)
}

impl Table {
    /// The one of this name that was read last.
    pub fn loaded(name: &str) -> Option<&'static Self> {
        REGISTRY.find(|table| table.name.eq_ignore_ascii_case(name))
    }

    /// For a file that has only the lines that matter. A checkout on Windows may have changed their ends.
    pub(super) fn is_from(&self, file: &str) -> bool {
        self.text.lines().eq(file.lines())
    }

    pub fn parse(text: &str) -> Result<&'static Self> {
        if text.len() > LONGEST_TEXT {
            return invalid("a rule file can have at most 16 MiB");
        } else if let Some(known) = REGISTRY.find(|known| known.text.trim_end() == text.trim_end()) {
            return Ok(known);
        }
        let lines = text.split(if text.contains('\n') { '\n' } else { '\r' });
        let lines = lines.map(|line| line.split('#').next().unwrap_or_default().trim());
        let lines: Vec<Line<'_>> = (1..).zip(lines).filter(|(_, line)| !line.is_empty()).collect();
        REGISTRY.keep(Self::of_lines(&lines).map_err(|(line, cause)| {
            Error::Invalid(line.map_or_else(
                || format!("the rule file {cause}"),
                |line| format!("line {line} of the rule file: {cause}"),
            ))
        })?)
    }

    fn of_lines(lines: &[Line<'_>]) -> Parsed<Self> {
        let sections: Vec<&[Line<'_>]> = lines.chunk_by(|_, (_, next)| !next.starts_with('@')).collect();
        let section = |titles: &[&str]| {
            let title = |section: &[Line<'_>]| section[0].1.split_whitespace().next().map(str::to_ascii_uppercase);
            sections.iter().copied().find(|section| title(section).is_some_and(|title| titles.contains(&&*title)))
        };
        let name =
            section(&["@RULE"]).and_then(|section| section[0].1.split_whitespace().nth(1)).filter(|name| is_name(name));
        let name = name.ok_or((None, "needs @RULE and a name of letters, digits and dashes".into()))?;
        let body = sections
            .iter()
            .copied()
            .find(|section| starts_transitions(section[0].1))
            .or(section(&["@TABLE", "@TREE"]))
            .ok_or((None, "has neither @TABLE nor @TREE".into()))?;
        let (states, neighbourhood, inputs, function) = if body[0].1.to_ascii_uppercase().starts_with("@TREE") {
            let tree = Tree::parse(&body[1..])?;
            (tree.states, Neighbourhood::Moore, tree.inputs(), Function::Tree(tree))
        } else {
            let all = Transitions::parse(&body[1..])?;
            let grid = if all.inputs.len() == 7 { Neighbourhood::Hexagonal } else { Neighbourhood::Moore };
            (all.states, grid, all.inputs.to_vec(), Function::Transitions(all))
        };
        let listed_colours = section(&["@COLORS"]).unwrap_or_default();
        let kept = body.iter().chain(listed_colours).flat_map(|(_, line)| [line, "\n"]);
        let text = ["@RULE ", name, "\n"].into_iter().chain(kept).collect();
        let colours = colours_of(listed_colours, states);
        Ok(Self { name: name.into(), text, states, neighbourhood, inputs, colours, function, listed: OnceLock::new() })
    }

    /// Whether all its transitions hold in every turn and mirror image.
    pub(super) fn is_isotropic(&self) -> bool {
        matches!(&self.function, Function::Transitions(transitions) if !transitions.lacks_symmetry)
    }

    /// The next state of a cell, from the states of the [inputs](Self::inputs).
    pub fn next(&self, cells: &[u8]) -> u8 {
        match &self.function {
            Function::Transitions(transitions) => transitions.next(cells),
            Function::Tree(tree) => tree.next(cells),
        }
    }

    /// Every result, if they are few. The inputs are the digits of the index, with the first the highest.
    pub fn listed(&self) -> Option<&[u8]> {
        let (states, count) = (u64::from(self.states), self.inputs.len());
        let total = states.checked_pow(count as u32).filter(|&total| total <= MOST_LISTED)?;
        let result = |mut index: u64| {
            let mut cells = [0; 9];
            for cell in cells[..count].iter_mut().rev() {
                (*cell, index) = ((index % states) as u8, index / states);
            }
            self.next(&cells[..count])
        };
        Some(self.listed.get_or_init(|| (0..total).map(result).collect()))
    }
}

/// A line is a state and its colour, or the two ends of a gradient.
fn colours_of(lines: &[Line<'_>], states: u16) -> Vec<Colour> {
    let mut all = usual(states);
    for (_, line) in lines {
        match line.split_whitespace().map_while(|word| word.parse::<u8>().ok()).collect::<Vec<_>>()[..] {
            [r, g, b, red, green, blue, ..] => {
                all[1..].copy_from_slice(&gradient([r, g, b], [red, green, blue], states)[1..])
            }
            [state, red, green, blue, ..] if u16::from(state) < states => all[usize::from(state)] = [red, green, blue],
            _ => {}
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_table_is_known_whatever_its_line_ends() {
        let from_windows = WIRE_WORLD.replace('\r', "").replace('\n', "\r\n");
        let table = Table::parse(&from_windows).unwrap();
        assert!(table.is_from(&from_windows) && table.is_from(WIRE_WORLD) && !table.is_from("@RULE WireWorld"));
    }
}
