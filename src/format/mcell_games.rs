//! The rule of an MCell file. Its `#RULE` means something else in each game.

use std::fmt::Write;

use hashbrown::HashMap;

use crate::engine::Rule;
use crate::engine::block::bits;
use crate::engine::rule::cell;

/// Life in which a cell that has died stays in state 2. Further rows make it Brice Due's extended version.
const HISTORICAL_LIFE: [u8; 32] =
    [1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 2, 2, 1, 1, 2, 2, 2, 2, 2, 0, 2, 2, 2, 1, 2, 2, 2, 2, 2];
/// The weights of the 3x3 cells, in reading order.
const PLACES: [&str; 9] = ["NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE"];

pub(super) enum Game {
    /// Its rule is in a notation that Golly has too.
    InNotation,
    Translated(Rule),
    /// As in Golly, it becomes LifeHistory, which numbers its markings differently.
    ExtendedHistory,
}

impl Game {
    pub fn parse(name: &str, rule: Option<&str>) -> Result<Self, String> {
        let needed = || rule.ok_or_else(|| format!("the game '{name}' needs a #RULE"));
        match &*name.to_ascii_lowercase() {
            "life" => Ok(Self::InNotation),
            "generations" | "larger than life" => needed().map(|_| Self::InNotation),
            "weighted life" => weighted(needed()?).map(Self::Translated),
            "rules table" => rules_table(needed()?),
            _ => Err(format!(
                "this MCell file is for the game '{name}', which Lifescope does not support; its cells open under a rule that you name"
            )),
        }
    }

    pub fn state_in_life_history(state: u8) -> u8 {
        match state {
            3 => 5,
            5 => 3,
            8 => 4,
            _ => state,
        }
    }
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|item| !item.is_empty())
}

/// Such as `NW2,NN1,…,HI0,RS3,RB4`: the weights, the number of states, and the sums for survival and birth.
fn weighted(text: &str) -> Result<Rule, String> {
    let (text, mut values) = (text.to_ascii_uppercase(), HashMap::<&str, Vec<i32>>::new());
    for item in items(&text) {
        let known =
            item.split_at_checked(2).filter(|(key, _)| PLACES.contains(key) || ["HI", "RS", "RB"].contains(key));
        let (key, value) = known
            .and_then(|(key, value)| Some((key, value.parse::<i16>().ok()?)))
            .ok_or_else(|| format!("'{item}' is no part of a weighted rule"))?;
        values.entry(key).or_default().push(value.into());
    }
    let last = |key: &str| values.get(key).and_then(|values| values.last().copied());
    let base = Rule::default().on_same_grid(|cells| {
        let weight = |bit: usize| last(PLACES[bit]).unwrap_or((PLACES[bit] != "ME").into());
        // MCell takes a sum below zero for zero, and gives no birth at zero.
        let (sum, is_alive) = (bits(cells as u64).map(weight).sum::<i32>().max(0), cells & cell::CENTRE != 0);
        (is_alive || sum > 0) && values.get(if is_alive { "RS" } else { "RB" }).is_some_and(|sums| sums.contains(&sum))
    });
    match last("HI").unwrap_or(0) {
        ..=2 => Ok(base),
        states @ ..=256 => Ok(base.fading_through(states as u16)),
        _ => Err("there can be from 2 to 256 states".into()),
    }
}

/// The neighbourhood, whether the cell itself counts, whether all odd states do, and then for each state its next one
/// at each count from 0 to 9. Zeros at the end may be left out.
fn rules_table(text: &str) -> Result<Game, String> {
    let number = |item: &str| item.parse::<u8>().map_err(|_| format!("'{item}' is no state from 0 to 255"));
    let numbers = items(text).map(number).collect::<Result<Vec<u8>, _>>()?;
    let named = |name: &str| name.parse().map(Game::Translated).map_err(|error| format!("{error}"));
    match numbers.strip_prefix(&HISTORICAL_LIFE) {
        Some(rest) if rest.iter().all(|&state| state == 0) => return named("LifeHistory"),
        Some(_) => return Ok(Game::ExtendedHistory),
        None => {}
    }
    let &[neighbourhood @ (1 | 2), counts_itself @ (0 | 1), odd_states_count @ (0 | 1), ref results @ ..] =
        &numbers[..]
    else {
        return Err("a rules table starts with 1 or 2, and then two numbers that are 0 or 1".into());
    };
    let states =
        results.iter().map(|&state| usize::from(state) + 1).fold(results.len().div_ceil(10).max(2), usize::max);
    let counts = |state: &usize| *state == 1 || (odd_states_count == 1 && state % 2 == 1);
    let next = |state: usize, others: usize| {
        let count = others + usize::from(counts_itself == 1 && counts(&state));
        // MCell keeps empty space empty, whatever the table says.
        results.get(10 * state + count).copied().filter(|_| (state, count) != (0, 0)).unwrap_or(0)
    };
    let (name, neighbours) = if neighbourhood == 1 { ("Moore", 8) } else { ("vonNeumann", 4) };
    let in_wire_world = |state: usize, heads: usize| [0, 2, 3, if matches!(heads, 1 | 2) { 1 } else { 3 }][state];
    if (states, neighbours, odd_states_count) == (4, 8, 0)
        && (0..36).all(|at| next(at / 9, at % 9) == in_wire_world(at / 9, at % 9))
    {
        return named("WireWorld");
    } else if states == 2 {
        let digits = |state: usize| {
            (0..=neighbours).filter(|&count| next(state, count) == 1).map(|count| count.to_string()).collect::<String>()
        };
        return named(&format!("B{}/S{}{}", digits(0), digits(1), if neighbours == 4 { "V" } else { "" }));
    }
    let mut file = format!(
        "@RULE MCell-{:.8}\n@TABLE\nn_states:{states}\nneighborhood:{name}\nsymmetries:permute\n",
        format!("{:x}", md5::compute(&numbers))
    );
    for (variable, is_counted) in [("on", true), ("off", false)] {
        let members: Vec<String> =
            (0..states).filter(|state| counts(state) == is_counted).map(|state| state.to_string()).collect();
        (0..neighbours).for_each(|place| _ = writeln!(file, "var {variable}{place}={{{}}}", members.join(",")));
    }
    for (state, count) in (0..states).flat_map(|state| (0..=neighbours).map(move |count| (state, count))) {
        let ring: String =
            (0..neighbours).map(|place| format!("{}{place},", if place < count { "on" } else { "off" })).collect();
        _ = writeln!(file, "{state},{ring}{}", next(state, count));
    }
    named(&file)
}
