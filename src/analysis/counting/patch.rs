//! Surveys one patch of a board: a *core*, and enough around it to see small clusters whole.
//!
//! The patch is run ahead for a while, and cells whose paths come close are clustered. A cluster
//! that repeats on its own is split into objects. From one that does not, the small objects that
//! are undisturbed for now are picked out, and the rest is active. Whatever is small belongs to
//! the core that has its anchor.

use super::clusters::{Cluster, Clusters};
use super::fragment::{Fragment, explains, periods_for};
use super::sighting::{Focus, Sighting};
use super::undisturbed::{is_undisturbed, large_and_undisturbed};
use crate::analysis::objects::assembly::Periods;
use crate::analysis::objects::classifier::{Classifier, LARGEST_SHAPE};
use crate::analysis::objects::small::SMALL;
use crate::engine::error::Result;
use crate::engine::near_future::{NearFuture, Predictor, SIGHT, SOON};
use crate::engine::sheet::Sheet;
use crate::engine::{Board, Cells, Config, Control, Kernel, Point, Rect, Rule};

/// Enough for a small shape that touches the core, and for how far it may soon have flown.
const VIEW: i64 = SMALL + SOON as i64 + 4;
/// A patch's findings depend on the cells up to this far from its core.
pub(crate) const MARGIN: i64 = VIEW + SIGHT;

/// A patch with more than one cell in this many is taken for part of a soup. Ash has one in 35.
const SPARSEST_SOUP: u128 = 64;
/// So many other cells may always lie within the bounds of a large object.
const FEW_CELLS: u64 = 12;

#[derive(Default)]
pub(crate) struct PatchResult {
    pub sightings: Vec<Sighting>,
    /// Those that go on in other patches.
    pub fragments: Vec<Fragment>,
}

/// What one thread needs, kept from patch to patch.
pub(crate) struct PatchSurveyor {
    pub classifier: Classifier,
    predictor: Predictor,
    clusters: Clusters,
    pieces: Clusters,
    kernel: Kernel,
}

impl PatchSurveyor {
    pub fn new(rule: Rule, board: Board, config: &Config) -> Result<Self> {
        Ok(Self {
            classifier: Classifier::new(rule, 0, config)?,
            predictor: Predictor::new(&rule, board, config)?,
            clusters: Clusters::default(),
            pieces: Clusters::default(),
            kernel: config.kernel,
        })
    }

    pub fn survey(&mut self, cells: &Cells, core: Rect, focus: Focus, control: &Control) -> Result<PatchResult> {
        let (mut result, parity) = (PatchResult::default(), (focus.generation % 2) as usize);
        let Some(near_future) = self.predictor.look(cells, parity, core.grown(VIEW), control)? else {
            return Ok(result);
        };
        self.classifier.set_parity(parity);
        self.clusters.find(&near_future.paths, self.kernel);
        let is_soup = u128::from(cells.population()) * SPARSEST_SOUP > core.grown(MARGIN).area();
        // Each with the index of its cluster.
        let (mut fragments, mut buffer) = (Vec::new(), [0; 64]);
        for (index, cluster) in self.clusters.all.iter().enumerate() {
            if !cluster.bounds.overlaps(core.grown(1)) {
                continue;
            }
            let is_quiet = (near_future.changing.as_ref())
                .is_none_or(|changing| self.clusters.runs(cluster).all(|(y, columns)| changing.is_clear(y, columns)));
            if cluster.is_small() {
                let rows = self.clusters.rows(cluster, &near_future.now, &mut buffer);
                let assembly = self.classifier.classify_small(rows, periods_for(is_quiet), control)?;
                if let Some(assembly) = assembly.filter(|assembly| explains(assembly, is_quiet)) {
                    if core.contains(cluster.anchor) {
                        result.sightings.extend(focus.sightings(&assembly, cluster.bounds.corner()));
                    }
                    continue;
                }
            }
            let (cells, links) =
                (self.cells_to_try(cluster, &near_future.now, core, is_soup && !is_quiet), self.links(cluster, core));
            fragments.push((index, Fragment { is_quiet, cells, objects: Vec::new(), rest: None, links }));
        }
        if !fragments.is_empty() {
            self.pick_out_objects(&mut fragments, &near_future, core, focus, control)?;
        }
        for (_, mut fragment) in fragments {
            if fragment.links.is_empty() {
                fragment.finish(&mut self.classifier, focus, &mut result.sightings, control)?;
            } else {
                result.sightings.extend(fragment.release());
                result.fragments.push(fragment);
            }
        }
        Ok(result)
    }

    /// The live cells of a large cluster in the core, unless it is plainly a soup's fire: that winds
    /// between other things, where a large oscillator or spaceship has its bounds to itself.
    fn cells_to_try(&self, cluster: &Cluster, now: &Sheet, core: Rect, may_be_fire: bool) -> Option<Vec<Point>> {
        if cluster.is_small() {
            return None;
        }
        let (runs, bounds) = (|| self.clusters.runs_in(cluster, core), cluster.bounds.intersection(core));
        let own = now.count(runs(), LARGEST_SHAPE as u64, self.kernel)?;
        if may_be_fire {
            let rows = (bounds.top..bounds.bottom).map(|y| (y, bounds.left..bounds.right));
            now.count(rows, own + own / 8 + FEW_CELLS, self.kernel)?;
        }
        Some(runs().flat_map(|(y, columns)| now.cells(y, columns)).collect())
    }

    /// Where each stretch of the cluster along the core's border begins. The border's eastern and
    /// southern sides lie just outside the core, so that neighbours have a line in common.
    fn links(&self, cluster: &Cluster, core: Rect) -> Vec<Point> {
        let mut links = Vec::new();
        if core.covers(cluster.bounds.grown(1)) {
            return links;
        }
        for (y, columns) in
            self.clusters.runs_in(cluster, Rect { right: core.right + 1, bottom: core.bottom + 1, ..core })
        {
            if y == core.top || y == core.bottom {
                links.push(Point::new(columns.start, y));
            }
            let on_side = [core.left, core.right].into_iter().filter(|x| columns.contains(x)).map(|x| Point::new(x, y));
            links.extend(on_side.filter(|cell| y == core.top || self.clusters.at(cell.offset(0, -1)).is_none()));
        }
        links
    }

    /// Cuts the fragments into pieces by their present cells alone.
    fn pick_out_objects(
        &mut self,
        fragments: &mut [(usize, Fragment)],
        near_future: &NearFuture,
        core: Rect,
        focus: Focus,
        control: &Control,
    ) -> Result<()> {
        let (now, mut buffer, mut fragment_of) = (&near_future.now, [0; 64], vec![None; self.clusters.all.len()]);
        fragments.iter().enumerate().for_each(|(place, &(cluster, _))| fragment_of[cluster] = Some(place));
        self.pieces.find(now, self.kernel);
        for piece in self.pieces.all.iter().filter(|piece| piece.bounds.overlaps(core)) {
            let Some(place) = self.clusters.at(piece.anchor).and_then(|cluster| fragment_of[cluster]) else { continue };
            let (fragment, mut population) = (&mut fragments[place].1, None);
            if piece.is_small() {
                let (rows, corner) = (self.pieces.rows(piece, now, &mut buffer), piece.bounds.corner());
                let assembly = self.classifier.classify_small(rows, Periods::Short, control)?;
                if let Some(assembly) =
                    assembly.filter(|assembly| is_undisturbed(assembly, rows, corner, &near_future.soon))
                {
                    if core.contains(piece.anchor) {
                        fragment.objects.extend(focus.sightings(&assembly, corner));
                    }
                    continue;
                }
                population =
                    core.covers(piece.bounds).then(|| rows.iter().map(|row| u64::from(row.count_ones())).sum());
            } else if core.covers(piece.bounds) {
                let cells = || self.pieces.runs(piece).flat_map(|(y, columns)| now.cells(y, columns));
                if let Some(assembly) = large_and_undisturbed(cells, &near_future.soon, &mut self.classifier, control)?
                {
                    fragment.objects.extend(focus.sightings(&assembly, piece.bounds.corner()));
                    continue;
                }
            }
            let (runs, bounds) = (|| self.pieces.runs_in(piece, core), piece.bounds.intersection(core));
            if let Some(population @ 1..) = population.or_else(|| now.count(runs(), u64::MAX, self.kernel)) {
                let distance = focus.distance(bounds, runs().flat_map(|(y, columns)| now.cells(y, columns)));
                fragment.add_to_rest(bounds, population, distance);
            }
        }
        Ok(())
    }
}
