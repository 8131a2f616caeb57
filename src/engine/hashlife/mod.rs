//! The HashLife engine: remembers the future of every square that it has seen.

mod edit;
mod index;
mod leaves;
mod read;
mod states;
mod step;
mod store;
mod tree;

pub(crate) use tree::{CENTRE, EMPTY, Id, LEAF_LEVEL, Tree};

use self::leaves::StateStepper;
use self::step::Abandoned;
use super::config::Config;
use super::control::Control;
use super::error::{Error, Result};
use super::geometry::Rect;
use super::kernel::Stepper;
pub(crate) use super::kernel::{Leaf, leaf_slot};
use super::rule::Rule;

/// A root of this level spans all coordinates.
pub(crate) const WORLD_LEVEL: u32 = 61;
/// The longest single step is `2^LONGEST_STEP` generations.
const LONGEST_STEP: u32 = 120;

enum Leaves {
    Bits(Stepper),
    States(StateStepper),
}

pub(crate) struct HashLife {
    tree: Tree,
    leaves: Leaves,
    highest_state: u8,
    alternates: bool,
    /// Of the current generation.
    parity: usize,
    /// Whether the last step changed nothing.
    came_back: bool,
    budget: u64,
    /// Lowered while longer steps do not fit in the budget.
    longest_step: u32,
}

impl HashLife {
    pub fn new(config: &Config, rule: &Rule, tree: Tree, parity: usize) -> Self {
        // Squares are numbered in 31 bits.
        let budget = config.max_memory.min(64 << 30);
        Self {
            leaves: if tree.has_states {
                Leaves::States(StateStepper::new(rule))
            } else {
                Leaves::Bits(Stepper::new(config.kernel, rule))
            },
            tree,
            highest_state: (rule.states() - 1) as u8,
            alternates: rule.alternates(),
            parity,
            came_back: false,
            budget,
            longest_step: LONGEST_STEP,
        }
    }

    fn run(&mut self, remaining: &mut u128, control: &Control) -> Result<()> {
        let (mut collected, total) = (false, *remaining as f64);
        while *remaining > 0 {
            // Short steps first: patterns tend to be simplest early on.
            let exponent = remaining.trailing_zeros().min(self.longest_step);
            let (root, level) = (self.tree.root, self.tree.level);
            let outcome =
                self.step(exponent, &control.part(total - *remaining as f64, (1u128 << exponent) as f64, total));
            if outcome.is_ok() && self.is_inside_world() {
                *remaining -= 1 << exponent;
                self.came_back =
                    (self.tree.root, self.tree.level) == (root, level) && (exponent > 0 || !self.alternates);
                self.parity ^= usize::from(exponent == 0);
                self.longest_step += u32::from(self.longest_step < LONGEST_STEP && self.tree.bytes() < self.budget / 4);
                collected = false;
                if control.should_yield() {
                    break;
                }
                continue;
            }
            (self.tree.root, self.tree.level) = (root, level);
            match outcome {
                Ok(()) => return self.approach_limit(exponent, remaining, control),
                Err(Abandoned::Yielded) => break,
                Err(Abandoned::Full) => {
                    self.make_room(collected, exponent)?;
                    collected = true;
                }
            }
        }
        Ok(())
    }

    /// A step of `2^exponent` leaves the world: goes as far as shorter ones can.
    fn approach_limit(&mut self, exponent: u32, remaining: &mut u128, control: &Control) -> Result<()> {
        for shorter in (0..exponent).rev() {
            let (root, level) = (self.tree.root, self.tree.level);
            if self.step(shorter, control).is_ok() && self.is_inside_world() {
                *remaining -= 1 << shorter;
                self.parity ^= usize::from(shorter == 0);
            } else {
                (self.tree.root, self.tree.level) = (root, level);
            }
        }
        if control.should_yield() { Ok(()) } else { Err(Error::CoordinateLimit) }
    }

    fn is_inside_world(&self) -> bool {
        self.tree.level < WORLD_LEVEL
            || (self.tree.level == WORLD_LEVEL && self.tree.bounds().is_none_or(|bounds| Rect::WORLD.covers(bounds)))
    }

    /// Collects garbage; if that was already tried for this step, also shortens the steps.
    fn make_room(&mut self, tried: bool, exponent: u32) -> Result<()> {
        let hopeless = tried && exponent == 0;
        if tried {
            self.longest_step = exponent / 2 + exponent / 4;
        }
        self.tree.collect_garbage();
        if self.tree.bytes() > self.budget / 2 || self.longest_step == 0 || exponent == 0 {
            self.tree = self.tree.pattern_only();
        }
        if hopeless { Err(Error::Memory { budget: self.budget }) } else { Ok(()) }
    }

    fn step(&mut self, exponent: u32, control: &Control) -> std::result::Result<(), Abandoned> {
        // With the pattern in the middle sixteenth, nothing outruns the half that a future covers.
        let level = (self.tree.level + 2).max(exponent + 3);
        while self.tree.level < level {
            self.tree.expand();
        }
        let parity = if self.alternates { self.parity } else { 0 };
        // The rest of the budget is for collecting the garbage.
        let room = self.budget / 8 * 7;
        self.tree.root = match &mut self.leaves {
            Leaves::Bits(stepper) => step::future_of_root(&mut self.tree, stepper, exponent, parity, room, control),
            Leaves::States(stepper) => step::future_of_root(&mut self.tree, stepper, exponent, parity, room, control),
        }?;
        self.tree.level -= 1;
        self.tree.shrink();
        Ok(())
    }
}
