//! The recursion that finds a square's future from the futures of its parts.

use super::leaves::LeafStepper;
use super::tree::{EMPTY, Id, Tree};
use crate::engine::control::Control;

/// Progress is estimated from this many levels below the root.
const REPORTING_LEVELS: usize = 4;

/// Why a step was abandoned. The futures found so far stay, so trying again resumes it.
pub(super) enum Abandoned {
    Yielded,
    Full,
}

/// The middle half of the root, `2^exponent` generations on, using at most `room` bytes.
pub(super) fn future_of_root(
    tree: &mut Tree,
    stepper: &mut impl LeafStepper,
    exponent: u32,
    parity: usize,
    room: u64,
    control: &Control,
) -> Result<Id, Abandoned> {
    let (root, top) = (tree.root, tree.level);
    Step {
        tree,
        stepper,
        exponent,
        parity,
        control,
        room,
        until_check: 0,
        checks: 0,
        top,
        parts_done: [0; REPORTING_LEVELS],
    }
    .future(root, top)
}

/// One step of `2^exponent` generations.
struct Step<'a, L> {
    tree: &'a mut Tree,
    stepper: &'a mut L,
    exponent: u32,
    parity: usize,
    control: &'a Control,
    room: u64,
    until_check: u32,
    checks: u32,
    top: u32,
    /// By depth: how many of the current square's 13 parts are done.
    parts_done: [u8; REPORTING_LEVELS],
}

impl<L: LeafStepper> Step<'_, L> {
    /// The middle half of a square, `2^exponent` generations on or as far as its size allows.
    #[inline]
    fn future(&mut self, id: Id, level: u32) -> Result<Id, Abandoned> {
        let step = (self.exponent.min(level - 2) as u8 + 1) ^ if self.parity == 1 { u8::MAX } else { 0 };
        let node = &self.tree.nodes[id as usize];
        if node.step == step || id == EMPTY {
            return Ok(node.future);
        }
        let children = node.children;
        let future = if level == L::LEVEL + 1 {
            self.leaf_future(children, 1 << self.exponent.min(L::LEVEL - 1))
        } else {
            self.compute(children, level)?
        };
        let node = &mut self.tree.nodes[id as usize];
        (node.future, node.step) = (future, step);
        Ok(future)
    }

    fn leaf_future(&mut self, leaves: [Id; 4], generations: usize) -> Id {
        self.stepper.future(self.tree, leaves, generations, self.parity)
    }

    fn compute(&mut self, quarters: [Id; 4], level: u32) -> Result<Id, Abandoned> {
        self.check()?;
        let [a, b, c, d] = quarters.map(|quarter| self.tree.children(quarter));
        let [north, west, middle, east, south] = self.tree.nodes_of([
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ]);
        // Nine overlapping squares of half the size.
        let mut nine = [quarters[0], north, quarters[1], west, middle, east, quarters[2], south, quarters[3]];
        for (part, square) in (0..).zip(&mut nine) {
            self.note_progress(level, part);
            *square = self.future(*square, level - 1)?;
        }
        let groups = [0, 1, 3, 4].map(|first| [nine[first], nine[first + 1], nine[first + 3], nine[first + 4]]);
        let mut four;
        if self.exponent >= level - 2 {
            four = self.tree.nodes_of(groups);
            for (part, square) in (9..).zip(&mut four) {
                self.note_progress(level, part);
                *square = self.future(*square, level - 1)?;
            }
        } else {
            four = groups.map(|group| self.middle(group, level - 2));
        }
        Ok(self.tree.node(four))
    }

    /// The middle of four squares of `level`, as it is now.
    fn middle(&mut self, group: [Id; 4], level: u32) -> Id {
        if level == L::LEVEL {
            self.leaf_future(group, 0)
        } else {
            let inner = std::array::from_fn(|quarter| self.tree.children(group[quarter])[3 - quarter]);
            self.tree.node(inner)
        }
    }

    #[inline]
    fn note_progress(&mut self, level: u32, parts: u8) {
        let depth = (self.top - level) as usize;
        if depth < REPORTING_LEVELS {
            self.parts_done[depth] = parts;
            self.control.report(
                self.parts_done[..=depth].iter().rfold(0.0, |inner, &parts| (f64::from(parts) + inner) / 13.0),
                1.0,
            );
        }
    }

    #[inline]
    fn check(&mut self) -> Result<(), Abandoned> {
        if self.until_check == 0 {
            (self.until_check, self.checks) = (64, self.checks + 1);
            if self.tree.bytes() > self.room {
                return Err(Abandoned::Full);
            }
            // Finding the place where the last attempt stopped must not use up this one.
            if self.checks > 4 && self.control.should_yield() {
                return Err(Abandoned::Yielded);
            }
        }
        self.until_check -= 1;
        Ok(())
    }
}
