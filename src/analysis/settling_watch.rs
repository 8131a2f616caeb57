//! Tells that a running board has settled, from whichever of its populations happen to be counted.

use super::settling::SAMPLE_EVERY;

/// The population must have repeated for this many generations, and for an eighth of the board's age.
const SHORTEST_REPETITION: u128 = 5 * SAMPLE_EVERY;
const FEWEST_REPEATS: u32 = 5;

#[derive(Default)]
pub(crate) struct SettlingWatch {
    /// By the generation's remainder. Empty before the first sample.
    populations: Vec<Option<u128>>,
    /// The generations of the first sample, the first since the population last changed, and the last.
    generations: [u128; 3],
    repeats: u32,
    settled: Option<u128>,
}

impl SettlingWatch {
    /// A generation by which the board had settled.
    pub fn settled(&self) -> Option<u128> {
        self.settled
    }

    /// For whoever knows better. It holds until the population says otherwise.
    pub fn declare(&mut self, generation: u128) {
        self.settled.get_or_insert(generation);
    }

    pub fn note(&mut self, generation: u128, population: u128) {
        let ([first, since, last], slot) = (self.generations, (generation % SAMPLE_EVERY) as usize);
        let is_new = self.populations.is_empty() || generation < last;
        if is_new || self.populations[slot].is_some_and(|earlier| earlier != population) {
            *self = Self {
                populations: vec![None; SAMPLE_EVERY as usize],
                generations: [if is_new { generation } else { first }, generation, generation],
                repeats: 0,
                settled: self.settled.filter(|&settled| is_new && settled <= generation),
            };
        } else if generation > last {
            self.generations[2] = generation;
            self.repeats = self.repeats.saturating_add(self.populations[slot].is_some().into());
            if self.repeats >= FEWEST_REPEATS && generation - since >= SHORTEST_REPETITION.max((since - first) / 8) {
                self.declare(generation);
            }
        }
        self.populations[slot] = Some(population);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Config, Control};
    use crate::testing::{R_PENTOMINO, pattern, start};

    #[test]
    fn the_r_pentomino_is_called_settled_after_1103_whatever_the_stride() {
        for stride in [1, 2, 14, 40] {
            let (mut universe, mut settling_watch) =
                (start(&pattern(R_PENTOMINO), &Config::default()), SettlingWatch::default());
            while settling_watch.settled().is_none() && universe.generation() < 5000 {
                universe.advance(stride, &Control::new()).unwrap();
                settling_watch.note(universe.generation(), universe.population());
            }
            assert!(
                (1103..3000).contains(&settling_watch.settled().unwrap()),
                "{stride}: {:?}",
                settling_watch.settled()
            );
            settling_watch.note(500, 174);
            assert_eq!(settling_watch.settled(), None);
        }
    }
}
