//! Steps rules that are a table over the 3x3 neighbourhood.

use super::plane::each;
use super::window::Window;
use crate::engine::cells::States;
use crate::engine::rule::{Neighbourhood, Rule, cell};

type Row = [u8; 64];

/// What a live cell adds to its own count, so that birth and survival are one list.
const OWN_WEIGHT: u8 = 16;

/// Tells which cells are alive next.
#[derive(Clone)]
pub(super) enum Judge {
    /// By the first of each run of counts, and how many more it has.
    Counts(Neighbourhood, Vec<(u8, u8)>),
    Arrangements(Box<[u8; 512]>),
}

impl Judge {
    pub fn new(rule: &Rule) -> Self {
        let mask = rule.neighbourhood.mask();
        let key = |cells: usize| (cells & mask).count_ones() as u8 + OWN_WEIGHT * u8::from(cells & cell::CENTRE != 0);
        let mut keys: Vec<u8> = (0..512).filter(|&cells| rule.lives(cells)).map(key).collect();
        keys.sort_unstable();
        keys.dedup();
        if (0..512).any(|cells| rule.lives(cells) != keys.contains(&key(cells))) {
            return Self::Arrangements(Box::new(std::array::from_fn(|cells| if rule.lives(cells) { 0xff } else { 0 })));
        }
        let runs = keys.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run.len() as u8 - 1));
        Self::Counts(rule.neighbourhood, runs.collect())
    }

    /// `alive` is 1 for a state that counts, else 0. `next` takes a state, and 0xff if the cell lives.
    #[inline(always)]
    pub fn step(
        &self,
        window: &Window,
        out: &mut States,
        alive: impl Fn(u8) -> u8 + Copy,
        next: impl Fn(u8, u8) -> u8 + Copy,
    ) {
        match self {
            Self::Counts(Neighbourhood::Moore, runs) => count::<1, 1>(window, out, runs, alive, next),
            Self::Counts(Neighbourhood::Hexagonal, runs) => count::<1, 0>(window, out, runs, alive, next),
            Self::Counts(Neighbourhood::VonNeumann, runs) => count::<0, 0>(window, out, runs, alive, next),
            Self::Arrangements(table) => {
                let (mut above, mut level) = (triples(window, -1, alive), triples(window, 0, alive));
                for (y, out) in (0..).zip(out) {
                    let (below, states) = (triples(window, y + 1, alive), window.row(0, y));
                    let cells = each(|x| u16::from(above[x] + 8 * level[x]) + 64 * u16::from(below[x]));
                    let lives = each(|x| table[usize::from(cells[x]) % 512]);
                    *out = each(|x| next(states[x], lives[x]));
                    (above, level) = (level, below);
                }
            }
        }
    }
}

#[inline(always)]
fn triples(window: &Window, y: isize, alive: impl Fn(u8) -> u8) -> Row {
    let (west, centre, east) = (window.row(-1, y), window.row(0, y), window.row(1, y));
    each(|x| alive(west[x]) + 2 * alive(centre[x]) + 4 * alive(east[x]))
}

/// What a row adds to the counts of the row below it, of itself, and of the row above it. The constants
/// are the weights of north-west and south-east, and of the other two corners.
#[inline(always)]
fn shares<const FALLING: u8, const RISING: u8>(window: &Window, y: isize, alive: impl Fn(u8) -> u8) -> [Row; 3] {
    let (west, centre, east) = (window.row(-1, y), window.row(0, y), window.row(1, y));
    let (west, centre, east) = (each(|x| alive(west[x])), each(|x| alive(centre[x])), each(|x| alive(east[x])));
    [
        each(|x| FALLING * west[x] + RISING * east[x] + centre[x]),
        each(|x| west[x] + east[x] + (centre[x].wrapping_neg() & OWN_WEIGHT)),
        each(|x| RISING * west[x] + FALLING * east[x] + centre[x]),
    ]
}

#[inline(always)]
fn count<const FALLING: u8, const RISING: u8>(
    window: &Window,
    out: &mut States,
    runs: &[(u8, u8)],
    alive: impl Fn(u8) -> u8 + Copy,
    next: impl Fn(u8, u8) -> u8,
) {
    let ([above, ..], [mut downwards, level, _]) =
        (shares::<FALLING, RISING>(window, -1, alive), shares::<FALLING, RISING>(window, 0, alive));
    let mut so_far = each(|x| above[x] + level[x]);
    for (y, out) in (0..).zip(out) {
        let [further, level, upwards] = shares::<FALLING, RISING>(window, y + 1, alive);
        let (counts, states, mut lives) = (each(|x| so_far[x] + upwards[x]), window.row(0, y), [0; 64]);
        for &(first, more) in runs {
            lives = each(|x| lives[x] | if counts[x].wrapping_sub(first) <= more { 0xff } else { 0 });
        }
        *out = each(|x| next(states[x], lives[x]));
        (so_far, downwards) = (each(|x| downwards[x] + level[x]), further);
    }
}
