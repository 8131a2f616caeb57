//! Rules that count the live cells within a range: Larger than Life, and HROT.

pub(crate) mod counts;
pub(super) mod notation;
pub(crate) mod shape;
pub(crate) mod stencil;

use std::sync::OnceLock;

use self::counts::Counts;
use self::notation::Written;
use self::shape::Neighbours;
use self::stencil::Stencil;
use super::intern::{Interned, Registry};

static REGISTRY: Registry<RangeRule> = Registry::new();

/// The counts at which a cell is alive next. They include the cell itself, and the rule's [offset](RangeRule::offset).
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Conditions {
    pub birth: Counts,
    pub survival: Counts,
}

impl Conditions {
    /// For cells that are stored inverted `before` the step, `after` it, or both.
    fn inverting(&self, before: bool, after: bool, highest: u32) -> Self {
        let [birth, survival] = match before {
            true => [&self.survival, &self.birth].map(|counts| counts.mirrored(highest)),
            false => [self.birth.clone(), self.survival.clone()],
        }
        .map(|counts| if after { counts.complement(highest) } else { counts });
        Self { birth, survival }
    }
}

pub(crate) struct RangeRule {
    /// Golly's.
    pub spelling: String,
    /// Beyond two, they are those of Generations.
    pub states: u16,
    pub neighbours: Neighbours,
    /// What each count starts from, so that weights below zero leave none negative.
    pub offset: u32,
    pub highest_count: u32,
    /// What is really run from even and from odd generations. See [`Rule::phases`](super::Rule::phases).
    pub phases: [Conditions; 2],
    /// Whether it has B0, and so stores some generations inverted.
    pub is_inverted: bool,
    /// Whether empty space comes alive, and that is not hidden by inverting.
    pub fills_space: bool,
    stencil: OnceLock<Stencil>,
    turns: OnceLock<Vec<u8>>,
}

impl PartialEq for RangeRule {
    /// No two are kept with the same spelling.
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for RangeRule {}

impl Interned for RangeRule {
    fn text(&self) -> &str {
        &self.spelling
    }

    /// A digit stands for up to four weights, and each of those for two terms of the stencil.
    fn bytes(&self) -> usize {
        200 * (self.spelling.len() + self.neighbours.range as usize)
    }
}

impl RangeRule {
    /// `text` is in lower case, without spaces.
    pub(super) fn parse(text: &str) -> Result<&'static Self, String> {
        let written = Written::parse(text)?;
        let (neighbours, states) = (&written.neighbours, written.states);
        let weights = neighbours.square().points().map(|way| neighbours.weight(way));
        let (above, below) = weights.fold((0, 0), |(above, below), weight| {
            (above + weight.max(0).unsigned_abs(), below + weight.min(0).unsigned_abs())
        });
        let heaviest = u32::from(neighbours.state_weights.iter().copied().max().unwrap_or(1));
        let (offset, highest_count) = (below * heaviest, (above + below) * heaviest);
        let spelling = written.spelling(above * heaviest)?;
        let conditions = Conditions {
            birth: written.birth.shifted(offset.into(), 0..=highest_count),
            survival: written.survival.shifted(i64::from(offset + written.unlisted_middle()), 0..=highest_count),
        };
        let [empty, full] = [0, 1].map(|state: u8| {
            let weight = u32::from(neighbours.state_weights.get(usize::from(state)).copied().unwrap_or(state));
            offset + above * weight - below * weight
        });
        let has_b0 = conditions.birth.contains(empty);
        let is_inverted = has_b0 && states == 2 && neighbours.state_weights.is_empty();
        let phases = match (is_inverted, conditions.survival.contains(full)) {
            (false, _) => [(false, false); 2],
            (true, true) => [(true, true); 2],
            (true, false) => [(false, true), (true, false)],
        }
        .map(|(before, after)| conditions.inverting(before, after, highest_count));
        let rule = Self {
            spelling,
            states,
            neighbours: written.neighbours,
            offset,
            highest_count,
            phases,
            is_inverted,
            fills_space: has_b0 && !is_inverted,
            stencil: OnceLock::new(),
            turns: OnceLock::new(),
        };
        REGISTRY.keep(rule).map_err(|error| error.to_string())
    }

    pub fn stencil(&self) -> &Stencil {
        self.stencil.get_or_init(|| Stencil::cheapest(&self.neighbours))
    }

    /// See [`Rule::turns`](super::Rule::turns).
    pub(super) fn turns(&self) -> &[u8] {
        self.turns
            .get_or_init(|| self.neighbours.tiling.turns().filter(|&turn| self.neighbours.allow_turn(turn)).collect())
    }
}
