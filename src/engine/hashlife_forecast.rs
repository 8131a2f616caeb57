//! Guesses whether HashLife would suit a pattern that is on tiles.

use std::ops::ControlFlow;

use hashbrown::HashSet;

use super::bit_tiles::LONGEST_BATCH;
use super::geometry::Rect;
use super::store::Store;

/// Soups burn for some thousands of generations, during which nothing repeats.
const CHAOS_LASTS: u128 = 10_000;
/// A soup is seen to wane within this many generations.
const SOUP_WANES: u128 = 600;
/// In fewer generations HashLife gains little, even on a gun.
const SHORT_RUN: u128 = 1500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Forecast {
    /// It is made of the same pieces, or keeps going as a machine does.
    Regular,
    /// Too little to judge by, but cheap to try.
    Tiny,
    /// Chaos that should be over by now.
    BurntOut,
    #[default]
    Burning,
}

/// Tells a machine from a soup, whose population and work wane, and from a methuselah, which starts small.
#[derive(Default)]
pub(super) struct ActivityTrend {
    /// The first reading, which later ones are compared with.
    first: Option<Sample>,
    next_reading_at: u128,
    is_machine: bool,
}

#[derive(Clone, Copy)]
struct Sample {
    awake_tiles: u128,
    population: u128,
}

impl ActivityTrend {
    pub fn note(&mut self, generations: u128, tiles: &mut dyn Store) {
        const FEWEST_TILES: u128 = 24;
        /// Cells for each awake tile. Explosive chaos and smouldering ash have more, and hardly wane.
        const DENSEST: u128 = 256;
        // At first every tile is awake, busy or not.
        if generations < self.next_reading_at || generations <= LONGEST_BATCH.into() {
            return;
        }
        self.next_reading_at = generations.saturating_mul(2).max(SOUP_WANES);
        let now = Sample { awake_tiles: tiles.awake_blocks().unwrap_or(0).into(), population: tiles.population() };
        self.is_machine |= self.first.is_some_and(|first| {
            first.awake_tiles >= FEWEST_TILES
                && now.awake_tiles * 100 >= first.awake_tiles * 95
                && now.population * 100 >= first.population * 97
                && now.population < now.awake_tiles * DENSEST
        });
        self.first.get_or_insert(now);
    }

    /// `done` is the number of generations that the pattern has run on tiles.
    pub fn forecast(&self, tiles: &dyn Store, done: u128, remaining: u128) -> Forecast {
        const TINY: usize = 24;
        if self.is_machine {
            return Forecast::Regular;
        }
        let (sampled, distinct) = sample_squares(tiles);
        if sampled >= TINY && distinct * 4 < sampled * 3 {
            Forecast::Regular
        } else if sampled < TINY && done == 0 && remaining >= SHORT_RUN {
            Forecast::Tiny
        } else if done.min(remaining) >= CHAOS_LASTS {
            Forecast::BurntOut
        } else {
            Forecast::Burning
        }
    }
}

/// Counts some occupied 16x16 squares, and the distinct ones. A soup has hardly any two alike.
fn sample_squares(tiles: &dyn Store) -> (usize, usize) {
    const SAMPLE: usize = 1024;
    let (mut distinct, mut sampled) = (HashSet::new(), 0);
    tiles.each_block(Rect::WORLD, &mut |_, rows| {
        let squares = (0..16).map(|square| {
            std::array::from_fn::<u16, 16, _>(|y| (rows[square / 4 * 16 + y] >> (square % 4 * 16)) as u16)
        });
        sampled += squares.filter(|square| *square != [0; 16]).map(|square| distinct.insert(square)).count();
        if sampled < SAMPLE { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    (sampled, distinct.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::setup::Setup;
    use crate::engine::{Blend, Cells, Config, Control, Pattern, Soup};
    use crate::testing::{ACORN, GOSPER_GUN, cells, pattern, start};

    fn is_taken_for_a_machine(pattern: &Pattern) -> bool {
        let setup = Setup { config: Config::default(), rule: pattern.rule, board: pattern.board };
        let (mut tiles, mut trend) =
            (setup.tiles(&pattern.content, 0, &Control::new()).unwrap(), ActivityTrend::default());
        for generations in (48..3000).step_by(48) {
            tiles.advance(&mut 48, &Control::new()).unwrap();
            trend.note(generations, &mut *tiles);
        }
        trend.is_machine
    }

    #[test]
    fn guns_are_a_machine_but_soups_at_any_age_and_methuselahs_are_not() {
        let mut guns = Cells::default();
        (0..20).for_each(|gun| guns.blend(&cells(GOSPER_GUN).shifted(gun * 151, 0), Blend::Or));
        assert!(is_taken_for_a_machine(&guns.into()));
        assert!(!is_taken_for_a_machine(&pattern(ACORN)));
        let soup = Pattern::from(Soup::new(700, 700, 1));
        assert!(!is_taken_for_a_machine(&soup.clone().with_rule("B34/S34".parse().unwrap())));
        let mut universe = start(&soup, &Config::default());
        for _ in 0..6 {
            assert!(!is_taken_for_a_machine(&universe.pattern()), "from generation {}", universe.generation());
            universe.advance(800, &Control::new()).unwrap();
        }
    }
}
