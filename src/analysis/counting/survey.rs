//! Assigns every live cell of a board, or of a region, to one object or one active region.
//!
//! The board is cut into patches, which threads survey on their own, so time is linear in the area
//! and little memory is needed. Clusters that cross from patch to patch are joined at the end.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use super::any_rule;
use super::fragment::{Fragment, join};
use super::patch::{MARGIN, PatchResult, PatchSurveyor};
use super::sighting::{Focus, Sighting};
use crate::analysis::objects::any_rule_classifier::AnyRuleClassifier;
use crate::analysis::objects::classifier::Classifier;
use crate::analysis::objects::scope::check_has_objects;
use crate::engine::error::{Result, afford};
use crate::engine::near_future::SIGHT;
use crate::engine::{Board, Cells, Config, Control, Point, Rect, Rule, Universe, block};

/// The side of a core is 2 to the first of these powers for which the budget has room. Smaller cores
/// spend more of the time on their margins.
const CORE_SHIFTS: [u32; 3] = [10, 9, 8];
/// The largest core, where a small pattern on the plane lies in it.
const MIDDLE: Rect = Rect::centred(1 << CORE_SHIFTS[0], 1 << CORE_SHIFTS[0]);
/// An object that touches a region is seen whole if it ends this near to it.
const AROUND_REGION: i64 = 160;
/// The survey of a region depends on no cell further from it than this.
pub(crate) const READ_AROUND_REGION: i64 = AROUND_REGION + MARGIN;
/// What a thread takes for each block of a patch that is full of small objects.
const BYTES_PER_BLOCK: u128 = 64 << 10;

/// Remembers the shapes that it has seen, so it pays to keep one for all counts in a rule and on a board.
pub(crate) struct Surveyor {
    rule: Rule,
    /// It follows from the rule, but is too slow to work out again for each soup.
    is_life_like: bool,
    board: Board,
    is_pointed_at: bool,
    config: Config,
    idle: Mutex<Vec<PatchSurveyor>>,
    /// For a rule that is not Life-like, and so is not surveyed in patches.
    classifier: Mutex<Option<AnyRuleClassifier>>,
}

impl Surveyor {
    pub fn new(rule: Rule, board: Board, config: &Config) -> Self {
        let rule = rule.without_markings();
        Self {
            rule,
            is_life_like: rule.is_life_like(),
            board,
            is_pointed_at: false,
            config: config.clone(),
            idle: Mutex::default(),
            classifier: Mutex::default(),
        }
    }

    pub fn of(universe: &Universe) -> Self {
        Self::new(universe.rule(), universe.board(), universe.config())
    }

    /// See [`Focus::is_pointed_at`].
    pub(super) fn for_pointing(self) -> Self {
        Self { is_pointed_at: true, ..self }
    }

    fn focus(&self, rect: Rect, generation: u128) -> Focus {
        Focus { rect, board: self.board, generation, is_pointed_at: self.is_pointed_at }
    }

    fn with_patch_surveyor<T>(&self, work: impl FnOnce(&mut PatchSurveyor) -> Result<T>) -> Result<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let patch_surveyor = idle().pop();
        let mut patch_surveyor =
            patch_surveyor.map_or_else(|| PatchSurveyor::new(self.rule, self.board, &self.config), Ok)?;
        let result = work(&mut patch_surveyor)?;
        idle().push(patch_surveyor);
        Ok(result)
    }

    /// For shapes in a Life-like rule, from a generation of this parity.
    pub fn with_classifier<T>(&self, parity: usize, work: impl FnOnce(&mut Classifier) -> Result<T>) -> Result<T> {
        self.with_patch_surveyor(|PatchSurveyor { classifier, .. }| {
            classifier.set_parity(parity);
            work(classifier)
        })
    }

    fn survey_in_any_rule(
        &self,
        universe: &Universe,
        area: Rect,
        focus: Focus,
        control: &Control,
    ) -> Result<Vec<Sighting>> {
        let mut kept = self.classifier.lock().unwrap_or_else(PoisonError::into_inner);
        let classifier = match &mut *kept {
            Some(classifier) => classifier,
            none => none.insert(AnyRuleClassifier::new(self.rule, &self.config)?),
        };
        classifier.set_parity((universe.generation() % 2) as usize);
        any_rule::survey(universe, area, focus, classifier, control)
    }

    /// Everything among a few cells near the origin, at an even generation.
    pub fn survey_cells(&self, cells: &[Point], control: &Control) -> Result<Vec<Sighting>> {
        debug_assert!(MIDDLE.covers(Rect::around(cells).grown(SIGHT)));
        // That puts the origin in the middle of a chunk.
        let mut bitmap = Cells::aligned_with(Point::new(-128, -128));
        cells.iter().for_each(|&cell| bitmap.insert(cell));
        self.with_patch_surveyor(|patch_surveyor| {
            Ok(patch_surveyor.survey(&bitmap, MIDDLE, self.focus(Rect::WORLD, 0), control)?.sightings)
        })
    }

    /// Finds everything on the board, or in and near `region`. Any thread may `digest` a batch of
    /// sightings; `visit` gets the results in an order that does not depend on the threads.
    pub fn survey<T: Send>(
        &self,
        universe: &Universe,
        region: Option<Rect>,
        control: &Control,
        digest: impl Fn(Vec<Sighting>) -> T + Sync,
        mut visit: impl FnMut(T),
    ) -> Result<()> {
        check_has_objects(self.rule, self.board)?;
        let (budget, parity) = (self.config.max_memory, (universe.generation() % 2) as usize);
        let focus = self.focus(region.unwrap_or(Rect::WORLD), universe.generation());
        if !self.is_life_like {
            let area = region.map_or(self.board.rect(), |region| self.area_around(region, 8));
            return self.survey_in_any_rule(universe, area, focus, control).map(|sightings| visit(digest(sightings)));
        }
        let (area, origin) = self.area_of(region);
        let blocks =
            self.board.pieces(area).into_iter().map(|(piece, by)| universe.block_count(piece.shifted(by.x, by.y)));
        // A small tree can stand for more cells than could ever be counted.
        afford(blocks.fold(0, u128::saturating_add).saturating_mul(size_of::<block::Block>() as u128), budget)?;
        let most_bytes = |shift: u32| (((1 << shift) + 2 * MARGIN) / block::SIDE).pow(2) as u128 * BYTES_PER_BLOCK;
        let [.., smallest] = CORE_SHIFTS;
        let shift = CORE_SHIFTS.into_iter().find(|&shift| 4 * most_bytes(shift) <= budget.into()).unwrap_or(smallest);
        let (cores, blocks) = cores(universe, area, origin, shift);
        let bytes_per_thread = most_bytes(shift).min(blocks.max(1) * BYTES_PER_BLOCK);
        self.config.afford_in_all(u128::from(universe.bytes()) + bytes_per_thread)?;
        let at_once = (u128::from(budget / 2) / bytes_per_thread).clamp(1, 32 * self.config.threads as u128) as usize;
        // Each thread that has ever worked keeps some memory.
        let config =
            if at_once < self.config.threads { &self.config.clone().with_threads(at_once) } else { &self.config };

        let (mut fragments, mut held, mut most_held) = (Vec::new(), 0, budget / 16);
        for (index, wave) in cores.chunks(at_once).enumerate() {
            control.report((index * at_once) as f64, cores.len() as f64);
            let survey = |core: Rect| {
                let cells =
                    universe.rule().live_among(universe.unrolled(core.grown(MARGIN).intersection(Rect::WORLD))?);
                let PatchResult { sightings, fragments } = self.with_patch_surveyor(|patch_surveyor| {
                    patch_surveyor.survey(&cells, core, focus, &control.quiet())
                })?;
                Ok((digest(sightings), fragments))
            };
            for result in config.map(wave.to_vec(), 2, survey) {
                let (digested, more): (T, Vec<Fragment>) = result?;
                visit(digested);
                held += more.iter().map(Fragment::bytes).sum::<u64>();
                fragments.extend(more);
                if held > most_held {
                    // Once joined, most are plainly too large to repeat, and need keep nothing but their links.
                    fragments = join(fragments, self.board);
                    visit(digest(fragments.iter_mut().flat_map(Fragment::release).collect()));
                    held = fragments.iter().map(Fragment::bytes).sum();
                    most_held = most_held.max(held + held / 2);
                }
            }
            self.config.afford_in_all(u128::from(universe.bytes() + held + held / 2) + bytes_per_thread)?;
        }
        let finish = |wholes: Vec<Fragment>| {
            let (mut sightings, control) = (Vec::new(), control.quiet());
            self.with_classifier(parity, |classifier| {
                wholes.into_iter().try_for_each(|whole| whole.finish(classifier, focus, &mut sightings, &control))
            })?;
            Ok(digest(sightings))
        };
        let mut wholes = join(fragments, self.board).into_iter();
        while wholes.len() > 0 {
            let wave =
                (0..at_once).map(|_| wholes.by_ref().take(4).collect::<Vec<_>>()).filter(|some| !some.is_empty());
            config
                .map(wave.collect(), 2, finish)
                .into_iter()
                .try_for_each(|result: Result<T>| result.map(&mut visit))?;
        }
        Ok(())
    }

    /// What the cores must cover, at most one lap of a torus, and a corner of their grid.
    fn area_of(&self, region: Option<Rect>) -> (Rect, Point) {
        let (board, whole) = (self.board, self.board.rect());
        let start = |side: u32, edge: i64| if side == 0 { MIDDLE.left } else { edge };
        match region.map(|region| self.area_around(region, AROUND_REGION)) {
            Some(area) => (area, area.corner()),
            None => (whole, Point::new(start(board.width, whole.left), start(board.height, whole.top))),
        }
    }

    fn area_around(&self, region: Rect, margin: i64) -> Rect {
        let (area, whole) = (region.intersection(Rect::WORLD).grown(margin), self.board.rect());
        match self.board.wraps {
            true => Rect::at(area.corner(), area.width().min(whole.width()), area.height().min(whole.height())),
            false => area.intersection(whole),
        }
    }
}

/// The cores that a path may enter, in reading order, and the number of blocks with cells.
fn cores(universe: &Universe, area: Rect, origin: Point, shift: u32) -> (Vec<Rect>, u128) {
    let (mut places, mut blocks) = (BTreeSet::new(), 0);
    if !area.is_empty() {
        universe.each_occupied(area.grown(SIGHT), |occupied| {
            blocks += 1;
            let reach = occupied.grown(SIGHT).intersection(area);
            places.extend(reach.in_squares(origin, shift).points().map(|at| (at.y, at.x)));
        });
    }
    let core =
        |(y, x): (i64, i64)| Rect::at(origin.offset(x << shift, y << shift), 1 << shift, 1 << shift).intersection(area);
    (places.into_iter().map(core).filter(|core| !core.is_empty()).collect(), blocks)
}
