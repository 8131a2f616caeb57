//! Follows a running board with a [`Settler`], and remembers what it has found.

use super::settling::{Fate, SAMPLE_EVERY, Settler};
use crate::engine::error::Result;
use crate::engine::{Control, Rect, Universe};

/// A population that the board has had, and will have again after every period while it stays settled.
#[derive(Clone, Copy)]
struct Repetition {
    generation: u128,
    period: u128,
    population: u128,
}

#[derive(Default)]
pub(crate) struct SettlingWatch {
    settler: Option<Settler>,
    repetition: Option<Repetition>,
}

impl SettlingWatch {
    /// A generation by which the board had settled.
    pub fn settled(&self) -> Option<u128> {
        self.repetition.map(|repetition| repetition.generation)
    }

    /// Takes its samples `stride` generations apart from now on.
    pub fn sample_every(&mut self, stride: u128, universe: &Universe) {
        let goes_on = |settler: &Settler| {
            let ahead = settler.next_sample().checked_sub(universe.generation());
            settler.stride() == stride && ahead.is_some_and(|ahead| ahead <= stride)
        };
        if !self.settler.as_ref().is_some_and(goes_on) {
            self.settler = Some(Settler::with_usual_caps(universe, stride));
        }
    }

    /// Forgets the samples, but not that the board has settled.
    pub fn stop_sampling(&mut self) {
        self.settler = None;
    }

    pub fn next_sample(&self) -> Option<u128> {
        self.settler.as_ref().map(Settler::next_sample)
    }

    /// To be called whenever the board has moved. Returns the fate, if a sample was due and tells it.
    pub fn follow(&mut self, universe: &Universe) -> Option<Fate> {
        let now = universe.generation();
        self.repetition.take_if(|known| match now.checked_sub(known.generation) {
            Some(since) => since.is_multiple_of(known.period) && universe.live_population() != known.population,
            None => true,
        });
        let fate = self.settler.as_mut().filter(|settler| settler.next_sample() == now)?.sample(universe)?;
        match fate {
            Fate::Settled(settled) => self.declare(universe, settled.period),
            Fate::Unknown => self.stop_sampling(),
            Fate::Growing => {}
        }
        Some(fate)
    }

    /// Runs the test ahead on a copy of a board that is small enough, so that its answer need not wait for
    /// a slow clock. It is given up at the first change of the population, which is what keeps it cheap.
    pub fn look_ahead(&mut self, universe: &Universe, most_blocks: u128, control: &Control) -> Result<()> {
        if !universe.is_asleep() && universe.block_count(Rect::WORLD) <= most_blocks {
            let (mut copy, population) = (universe.twin(control)?, universe.live_population());
            let mut settler = Settler::with_usual_caps(&copy, SAMPLE_EVERY);
            while copy.live_population() == population {
                copy.advance(settler.next_sample() - copy.generation(), control)?;
                if let Some(fate) = settler.sample(&copy) {
                    if let Fate::Settled(settled) = fate {
                        self.declare(universe, settled.period);
                    }
                    break;
                }
            }
        }
        Ok(())
    }

    /// A board on which no tile is awake has period 2, so it needs no test.
    pub fn note_if_asleep(&mut self, universe: &Universe) {
        if universe.is_asleep() {
            self.declare(universe, 2);
        }
    }

    fn declare(&mut self, universe: &Universe, period: u128) {
        self.repetition.get_or_insert_with(|| Repetition {
            generation: universe.generation(),
            period,
            population: universe.live_population(),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Config, Pattern};
    use crate::testing::{GOSPER_GUN, R_PENTOMINO, pattern, start};

    fn watch_until_settled(universe: &mut Universe, stride: u128) -> SettlingWatch {
        let mut watch = SettlingWatch::default();
        while watch.settled().is_none() {
            assert!(universe.generation() < 200 * stride);
            watch.sample_every(stride, universe);
            universe.advance(watch.next_sample().unwrap() - universe.generation(), &Control::new()).unwrap();
            watch.follow(universe);
        }
        watch
    }

    #[test]
    fn it_agrees_with_a_run_until_settled_on_periods_that_do_not_divide_the_samples() {
        for pattern in [pattern(R_PENTOMINO), Pattern::preset("tumbler").unwrap()] {
            let [mut watched, mut run] = [0; 2].map(|_| start(&pattern, &Config::default()));
            let fate = Settler::with_usual_caps(&run, SAMPLE_EVERY).run(&mut run, &Control::new());
            assert!(matches!(fate, Ok(Fate::Settled(_))));
            assert_eq!(watch_until_settled(&mut watched, SAMPLE_EVERY).settled(), Some(run.generation()));
        }
    }

    #[test]
    fn longer_strides_tell_too_and_an_earlier_generation_has_not_settled() {
        for stride in [3840, 4096] {
            let fresh = || start(&pattern(R_PENTOMINO), &Config::default());
            let mut watch = watch_until_settled(&mut fresh(), stride);
            watch.follow(&fresh());
            assert_eq!(watch.settled(), None);
        }
    }

    #[test]
    fn looking_ahead_finds_escaping_gliders_settled_but_not_a_gun() {
        let settled = |rle, generations| {
            let (mut universe, mut watch) = (start(&pattern(rle), &Config::default()), SettlingWatch::default());
            universe.step(generations).unwrap();
            watch.look_ahead(&universe, 600, &Control::new()).unwrap();
            watch.settled()
        };
        assert_eq!(
            [settled(R_PENTOMINO, 900), settled(R_PENTOMINO, 1103), settled(GOSPER_GUN, 0)],
            [None, Some(1103), None]
        );
    }
}
