//! Keeps track of the rare objects on a changing board, by surveying one region at a time.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::HashSet;

use super::landmark::{Landmark, Sample};
use super::regions::{heat, outlying_regions, regions};
use super::tally::{Kinds, Touched, added_up, kinds_in};
use crate::analysis::counting::survey::Surveyor;
use crate::analysis::objects::specimen::Specimen;
use crate::engine::error::Result;
use crate::engine::{Board, Control, Point, Rect, Rule, Universe};

const MOST_IN_A_REGION: usize = 64;
const MOST_SHIPS: usize = 200;
/// Where several objects are rare, and more than one in so many, someone has put them there: chance leaves one in 150.
const RARE_IN_A_MACHINE: usize = 25;
/// A region in which more cells are changing is all fire, and nothing in it will last.
const MOST_HEAT: f32 = 30_000.0;
/// Enough for the phases of ash with pulsars.
const MOST_FINGERPRINTS: usize = 6;
/// A wider view is left to the round, which starts from its middle.
const WIDEST_VIEW: i64 = 6000;

#[derive(Default)]
struct Region {
    /// Rarest first.
    finds: Vec<Landmark>,
    /// All that the soup has made here by itself, common or not.
    kinds: Kinds,
    /// Of its cells, in the states that are known to have just these finds.
    fingerprints: Vec<u64>,
    /// The board's version at the last visit.
    version: u64,
}

pub(crate) struct LandmarkTracker {
    world: (Rule, Board),
    is_soup: bool,
    surveyor: Surveyor,
    sample: Sample,
    regions: BTreeMap<Point, Region>,
    /// They leave the region in which they were found. Rarest first.
    ships: Vec<Landmark>,
    /// The regions that this round has yet to visit, the next one last.
    round: Vec<Rect>,
    /// The board's version when the round began.
    round_version: u64,
    /// Raised whenever the board changes.
    version: u64,
    visits: u64,
    hasher: hashbrown::DefaultHashBuilder,
}

impl LandmarkTracker {
    pub fn new(universe: &Universe, is_soup: bool) -> Self {
        Self {
            is_soup,
            world: (universe.rule(), universe.board()),
            surveyor: Surveyor::of(universe),
            sample: Sample::default(),
            regions: BTreeMap::new(),
            ships: Vec::new(),
            round: Vec::new(),
            round_version: 0,
            version: 1,
            visits: 0,
            hasher: Default::default(),
        }
    }

    pub fn suits(&self, universe: &Universe) -> bool {
        self.world == (universe.rule(), universe.board())
    }

    pub fn after_change(&mut self) {
        self.version += 1;
    }

    /// Visits one region. Returns false if all have been visited since the last change.
    pub fn visit_next(&mut self, universe: &mut Universe, view: Rect, touched: &Touched, control: &Control) -> bool {
        let Some(rect) = self.next_region(universe, view, touched) else { return false };
        self.visits += 1;
        let mut region = self.regions.remove(&rect.corner()).unwrap_or_default();
        // A region that takes too long or too much memory goes without landmarks.
        if self.visit(&mut region, rect, universe, touched, control).is_err() {
            region.finds.clear();
        }
        self.regions.insert(rect.corner(), Region { version: self.version, ..region });
        true
    }

    fn begin_round(&mut self, universe: &Universe, middle: Point, touched: &Touched) {
        self.round_version = self.version;
        let Some(bulk) = universe.bulk() else { return };
        self.round = regions(bulk, universe, middle);
        if !matches!(touched, Touched::Everything) {
            self.round.extend(outlying_regions(bulk, universe));
            // A spaceship that has moved on must not be counted in both places.
            let visited: HashSet<Point> = self.round.iter().map(|region| region.corner()).collect();
            self.regions.retain(|corner, _| visited.contains(corner) || bulk.contains(*corner));
        }
        self.round.reverse();
    }

    fn next_region(&mut self, universe: &mut Universe, view: Rect, touched: &Touched) -> Option<Rect> {
        let (middle, now) = (view.centre(), self.version);
        if self.round.is_empty() && self.round_version < now {
            self.begin_round(universe, middle, touched);
        }
        let version = |rect: &Rect| self.regions.get(&rect.corner()).map_or(0, |region| region.version);
        let in_view = (view.width().max(view.height()) <= WIDEST_VIEW).then(|| regions(view, universe, middle));
        let in_view = in_view.into_iter().flatten().filter(|rect| version(rect) < now).min_by_key(version);
        // On a running board the view is never up to date, so the rest gets every other turn.
        if in_view.is_some_and(|rect| self.visits.is_multiple_of(2) || version(&rect) < self.round_version) {
            return in_view;
        }
        let next = std::iter::from_fn(|| self.round.pop()).find(|rect| version(rect) < now).or(in_view);
        if next.is_none() && self.round_version < now { self.next_region(universe, view, touched) } else { next }
    }

    fn visit(
        &mut self,
        region: &mut Region,
        rect: Rect,
        universe: &mut Universe,
        touched: &Touched,
        control: &Control,
    ) -> Result<()> {
        let mut hasher = self.hasher.build_hasher();
        if universe.rule().has_markings() {
            universe.copy_live(rect)?.sorted_blocks().hash(&mut hasher);
        } else {
            universe.sheet(rect).rows().for_each(|row| row.hash(&mut hasher));
        }
        let fingerprint = hasher.finish();
        if region.fingerprints.contains(&fingerprint) {
            return Ok(());
        }
        let known = std::mem::replace(&mut region.fingerprints, vec![fingerprint]);
        let mut sightings = Vec::new();
        if universe.block_count(rect) > 0 && heat(universe, rect) <= MOST_HEAT {
            self.surveyor.survey(universe, Some(rect), control, |all| all, |all| sightings.extend(all))?;
        }
        region.kinds = kinds_in(&sightings, rect, universe.board(), touched);
        let mut rare = Landmark::among(&sightings, rect, universe, &mut self.sample);
        let objects = sightings.iter().filter(|sighting| sighting.seen.specimen().is_some()).count();
        if !self.is_soup && rare.len() > 1 && rare.len() * RARE_IN_A_MACHINE > objects {
            rare.clear();
        }
        let (ships, mut finds): (Vec<_>, Vec<_>) = rare.into_iter().partition(Landmark::moves);
        finds.truncate(MOST_IN_A_REGION);
        if finds.len() == region.finds.len() && finds.iter().all(|new| region.finds.iter().any(|old| old.is_like(new)))
        {
            region.fingerprints.extend(known.into_iter().take(MOST_FINGERPRINTS - 1));
        }
        // Those that are still there stay as they were first seen.
        for mut old in region.finds.drain(..).filter(Landmark::has_been_shown) {
            if let Some(new) = finds.iter_mut().find(|new| new.is_like(&old)).filter(|_| old.check(universe).is_some())
            {
                *new = old;
            }
        }
        region.finds = finds;
        if !ships.is_empty() {
            self.add_ships(ships, universe);
        }
        Ok(())
    }

    fn add_ships(&mut self, ships: Vec<Landmark>, universe: &Universe) {
        let mut places = HashSet::new();
        self.ships.extend(ships.into_iter().take(MOST_SHIPS));
        self.ships.retain_mut(|ship| ship.check(universe).is_some_and(|(_, place)| places.insert(place.corner())));
        self.ships.sort_by_key(|ship| ship.rank);
        self.ships.truncate(MOST_SHIPS);
    }

    /// As of each region's last survey.
    pub fn kinds(&self) -> Kinds {
        added_up(self.regions.values().flat_map(|region| &region.kinds).map(|(specimen, count)| (specimen, *count)))
    }

    /// Up to `most` of the rarest within `area`, rarest first. Each is on the board now.
    pub fn rarest(&mut self, universe: &Universe, area: Rect, most: usize) -> Vec<Specimen> {
        let near = area.intersection(Rect::WORLD).grown(1 << 10);
        let mut regions: Vec<&mut Region> =
            self.regions.iter_mut().filter(|(corner, _)| near.contains(**corner)).map(|(_, region)| region).collect();
        // The rarest are spread evenly, so a few from each of many regions are enough.
        let from_each = (16 * most / regions.len().max(1)).max(3);
        let mut candidates: Vec<&mut Landmark> = Vec::new();
        for region in &mut regions {
            candidates.extend(region.finds.iter_mut().filter(|find| find.bounds().overlaps(area)).take(from_each));
        }
        candidates.extend(self.ships.iter_mut().filter(|ship| ship.may_be_in(area, universe)));
        candidates.sort_by_key(|find| find.rank);
        // After a jump in time all may be gone, and that must not take long to find out.
        let present = candidates.into_iter().take(2 * most).filter_map(|find| find.check(universe));
        // An oscillator on the border of two regions can be found in both.
        let mut places = HashSet::new();
        let rarest = present
            .filter(|(_, place)| places.insert(place.corner()))
            .map(|(specimen, _)| specimen)
            .take(most)
            .collect();
        self.ships.retain(|ship| !ship.is_gone);
        for region in regions {
            // What is gone may come back, when time does.
            region.finds.extract_if(.., |find| find.is_gone).for_each(|_| region.fingerprints.clear());
        }
        rarest
    }
}
