//! Follows an edit until it has died down.

use super::difference::{Difference, Running};
use super::outcome::{Changes, Ending, Outcome};
use crate::analysis::counting::survey::Surveyor;
use crate::analysis::objects::scope::check_is_life_like;
use crate::analysis::objects::specimen::Specimen;
use crate::analysis::settling::{SAMPLE_EVERY, Settler};
use crate::engine::error::{Result, invalid};
use crate::engine::{Blend, Cells, Control, Point, Rect, Universe};

/// A longer stride needs larger cut-outs, and a shorter one interrupts the board more often.
pub(crate) const STRIDE: u32 = 60;
const LONGEST_PERIOD: usize = 256;
/// For so many generations the populations must repeat, before the objects are looked at.
const QUIET: usize = 120;
/// And for so many, before nothing more is expected of a spaceship or of a fire nearby.
const LONG_QUIET: usize = 2400;
const MOST_GENERATIONS: usize = 100_000;
/// A difference in more blocks than this is not followed any further.
const MOST_BLOCKS: usize = 4096;

pub(crate) fn check_has_outcomes(universe: &Universe) -> Result<()> {
    check_is_life_like("judging an edit", universe.rule(), universe.board())?;
    match universe.rule() {
        rule if rule.has_markings() => invalid(format!("an edit cannot be followed in {rule}, which has markings")),
        _ => Ok(()),
    }
}

pub(crate) struct Disturbance {
    difference: Difference,
    toggled: Cells,
    start: u128,
    /// Of the edited board's population over the untouched one's, in each generation since the start.
    surpluses: Vec<i64>,
    /// Unless it is still burning.
    outcome: Option<Outcome>,
}

impl Disturbance {
    /// `toggled` are the cells that the edit changes, at the generation of `universe`.
    pub fn new(toggled: Cells, universe: &Universe, running: Running) -> Self {
        let difference = Difference::new(&toggled, universe, running);
        Self { difference, toggled, start: universe.generation(), surpluses: Vec::new(), outcome: None }
    }

    /// The generation at which it needs the board next.
    pub fn generation(&self) -> u128 {
        self.difference.generation
    }

    /// The cells of its edit, unless it has been followed already.
    pub fn into_fresh_edit(self) -> Option<Cells> {
        self.surpluses.is_empty().then_some(self.toggled)
    }

    pub(super) fn cells(&self) -> &Cells {
        &self.difference.cells
    }

    /// It is taken back if the disturbance flares up again.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Whether it is not worth following any further.
    pub fn is_over(&self) -> bool {
        self.outcome.as_ref().is_some_and(|outcome| {
            outcome.ending != Ending::Settled || self.surpluses.len() - outcome.lasted as usize >= LONG_QUIET
        })
    }

    /// Takes stock, and then gets a stride ahead of `universe`, which must be at [its generation](Self::generation).
    pub fn follow(&mut self, universe: &Universe, stride: u32, surveyor: &Surveyor, control: &Control) -> Result<()> {
        self.outcome = self.assess(universe, surveyor, control)?;
        if self.outcome.as_ref().is_none_or(|outcome| outcome.ending == Ending::Settled) {
            self.surpluses.extend(self.difference.advance(universe, stride)?);
        }
        Ok(())
    }

    fn assess(&mut self, universe: &Universe, surveyor: &Surveyor, control: &Control) -> Result<Option<Outcome>> {
        let followed = self.surpluses.len();
        let outcome = |ending: Ending, lasted: usize, Changes { made, destroyed, .. }: Changes| Outcome {
            toggled: self.toggled.clone(),
            start: self.start,
            lasted: lasted as u64,
            ending,
            made,
            destroyed,
        };
        if self.difference.cells.is_empty() {
            let lasted = self.surpluses.iter().rposition(|&surplus| surplus != 0).map_or(0, |last| last + 1);
            return Ok(Some(outcome(Ending::Vanished, lasted, Changes::default())));
        }
        let changes = || Changes::between(&self.difference, universe, surveyor, control);
        if followed >= MOST_GENERATIONS || self.difference.cells.blocks().count() > MOST_BLOCKS {
            return Ok(Some(match self.outcome.take() {
                Some(settled) => Outcome { ending: Ending::Settled, ..settled },
                None => outcome(Ending::StillBurning, followed, changes()?),
            }));
        }
        let Some(lasted) = repeating_from(&self.surpluses) else { return Ok(None) };
        if let Some(known) = self.outcome.take_if(|known| known.lasted == lasted as u64) {
            return Ok(Some(known));
        }
        let changes = changes()?;
        let is_long_quiet = followed - lasted >= LONG_QUIET;
        let is_done =
            is_long_quiet || (!changes.has_fire && no_spaceship_will_collide(&changes, &self.difference, universe)?);
        Ok(is_done.then(|| outcome(Ending::Settled, lasted, changes)))
    }
}

/// The first generation from which the values repeat, if they have done so for long enough.
fn repeating_from(values: &[i64]) -> Option<usize> {
    let start_with = |period: usize| {
        let pairs = values.iter().zip(values.get(period..)?);
        let first = { pairs }.rposition(|(then, now)| then != now).map_or(0, |last| last + 1);
        (values.len() - first >= QUIET.max(3 * period)).then_some(first)
    };
    (1..=LONGEST_PERIOD).filter_map(start_with).min()
}

/// Whether no spaceship that only one board has is about to hit anything.
fn no_spaceship_will_collide(changes: &Changes, difference: &Difference, universe: &Universe) -> Result<bool> {
    const NEAR: i64 = 6;
    let is_clear = |ship: &Specimen, generations: u128| {
        let there = ship.bounds_at(ship.generation + generations, universe.board()).grown(NEAR);
        if there.overlaps(ship.bounds) {
            return Ok(true);
        }
        let is_on_board = universe.board().wraps || universe.board().rect().covers(there);
        Ok(is_on_board && universe.copy(there)?.is_empty() && difference.cells.within(there).is_empty())
    };
    for ship in changes.made.iter().chain(&changes.destroyed).filter(|specimen| specimen.object.moves()) {
        for generations in (0..LONG_QUIET as u128).step_by(24) {
            if !is_clear(ship, generations)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// Toggles a cell, and runs the board until both it and the disturbance have settled.
pub(crate) fn outcome_of_toggling(universe: &mut Universe, cell: Point, control: &Control) -> Result<Outcome> {
    check_has_outcomes(universe)?;
    let board = universe.board();
    if !Rect::WORLD.contains(cell) || !board.rect().contains(board.wrap(cell)) {
        return invalid(format!("the cell {},{} is not on the board", cell.x, cell.y));
    }
    let toggled = Cells::from_iter([cell]);
    universe.blend(&toggled, Blend::Xor)?;
    let (mut disturbance, surveyor) = (Disturbance::new(toggled, universe, Running::Edited), Surveyor::of(universe));
    // A fire far away may yet reach what the edit has left.
    let mut settler = Some(Settler::with_usual_caps(universe, SAMPLE_EVERY));
    loop {
        disturbance.follow(universe, STRIDE, &surveyor, &control.quiet())?;
        let followed = disturbance.surpluses.len();
        if let Some(outcome) = disturbance.outcome().filter(|_| disturbance.is_over())
            && (outcome.ending != Ending::Settled || settler.is_none() || followed >= MOST_GENERATIONS)
        {
            return Ok(outcome.clone());
        }
        control.report(followed as f64, MOST_GENERATIONS as f64);
        universe.advance(STRIDE.into(), &control.quiet())?;
        control.check()?;
        settler.take_if(|settler| settler.next_sample() == universe.generation() && settler.sample(universe).is_some());
    }
}
