//! A rare object that a survey came across, and that may be gone by now.

use hashbrown::HashMap;

use crate::analysis::counting::sighting::{Seen, Sighting};
use crate::analysis::objects::specimen::Specimen;
use crate::analysis::tracing::track::{Presence, Track};
use crate::engine::{Control, Point, Rect, Universe};

/// What is at most one in this many objects is rare.
const ONE_IN: u64 = 250;
/// The same in rules that are not Life-like, where every spaceship is worth a pin too.
const ONE_IN_OTHER_RULES: u64 = 20;
/// What is this near to a fire will probably not last.
const CLEAR_OF_FIRE: i64 = 16;

/// Each with the surroundings that it threatens.
pub(super) fn fires_among(sightings: &[Sighting]) -> Vec<Rect> {
    let fires = sightings.iter().filter(|sighting| matches!(sighting.seen, Seen::Active(_)));
    fires.map(|fire| fire.seen.bounds().grown(CLEAR_OF_FIRE)).collect()
}

/// In rules that are not Life-like, fires may never end, and a ship counts as long as it travels alone.
pub(super) fn may_last(specimen: &Specimen, fires: &[Rect]) -> bool {
    (specimen.object.moves() && !specimen.object.rule.is_life_like())
        || !fires.iter().any(|fire| fire.overlaps(specimen.bounds))
}

/// The objects in each region's last survey, for rules whose regions hold too few to tell what is rare.
#[derive(Default)]
pub(crate) struct Sample {
    by_region: HashMap<Point, Vec<(String, u64)>>,
    by_apgcode: HashMap<String, u64>,
    total: u64,
}

impl Sample {
    fn replace(&mut self, region: Rect, counts: Vec<(String, u64)>) {
        for (apgcode, count) in &counts {
            *self.by_apgcode.entry_ref(apgcode).or_default() += count;
            self.total += count;
        }
        for (apgcode, count) in self.by_region.insert(region.corner(), counts).unwrap_or_default() {
            *self.by_apgcode.entry(apgcode).or_default() -= count;
            self.total -= count;
        }
    }
}

pub(crate) struct Landmark {
    /// The rarer, and then the larger, the lower.
    pub rank: u64,
    /// Whether the last check missed it.
    pub is_gone: bool,
    specimen: Specimen,
    /// Most finds are never shown, so this is made when it is first needed.
    track: Option<Box<Track>>,
}

impl Landmark {
    /// The rare ones among the `sightings` that lie in `region`, rarest first.
    pub fn among(sightings: &[Sighting], region: Rect, universe: &Universe, sample: &mut Sample) -> Vec<Self> {
        let (mut kinds, fires) = (HashMap::<&str, Vec<&Specimen>>::new(), fires_among(sightings));
        for specimen in sightings.iter().filter_map(|sighting| sighting.seen.specimen()) {
            kinds.entry(&specimen.object.apgcode).or_default().push(specimen);
        }
        let (mut finds, is_life_like) = (Vec::new(), universe.rule().has_life_like_cells());
        if !is_life_like {
            sample.replace(region, kinds.iter().map(|(&code, alike)| (code.into(), alike.len() as u64)).collect());
        }
        for alike in kinds.into_values() {
            // Without a table for the rule, the region itself is the sample.
            let object = &alike[0].object;
            let (seen, is_rare) = match object.rarity() {
                Some(rarity) => (rarity.seen, rarity.one_in().is_none_or(|one_in| one_in >= ONE_IN)),
                None if is_life_like => (alike.len() as u64, (sightings.len() / alike.len()) as u64 >= ONE_IN),
                None => {
                    let seen = sample.by_apgcode[&object.apgcode];
                    let per_million = seen * 1_000_000 / sample.total;
                    (per_million, object.moves() || sample.total / seen >= ONE_IN_OTHER_RULES)
                }
            };
            let will_do = |specimen: &&Specimen| {
                is_rare
                    && region.contains(universe.board().wrap(specimen.bounds.centre()))
                    && may_last(specimen, &fires)
            };
            for mut specimen in alike.into_iter().filter(will_do).cloned() {
                specimen.bounds = universe.board().wrap_rect(specimen.bounds);
                let rank = seen << 16 | 0xffff_u64.saturating_sub(specimen.population() as u64);
                finds.push(Self { rank, is_gone: false, specimen, track: None });
            }
        }
        finds.sort_by_key(|find| (find.rank, find.bounds().corner()));
        finds
    }

    /// Where it was found.
    pub fn bounds(&self) -> Rect {
        self.specimen.bounds
    }

    pub fn moves(&self) -> bool {
        self.specimen.object.moves()
    }

    pub fn has_been_shown(&self) -> bool {
        self.track.is_some()
    }

    /// Whether both are of one kind, at one place.
    pub fn is_like(&self, other: &Self) -> bool {
        self.specimen.object == other.specimen.object && self.bounds().overlaps(other.bounds())
    }

    pub fn may_be_in(&self, area: Rect, universe: &Universe) -> bool {
        !self.has_been_shown() || self.specimen.bounds_at(universe.generation(), universe.board()).overlaps(area)
    }

    /// With its exact place now, if it is still on the board.
    pub fn check(&mut self, universe: &Universe) -> Option<(Specimen, Rect)> {
        self.is_gone = true;
        if self.track.is_none() {
            self.track = Some(Box::new(Track::of(&self.specimen, universe.config(), &Control::new()).ok()??));
        }
        let (track, now) = (self.track.as_deref()?, universe.generation());
        self.is_gone = track.presence(universe, now) != Ok(Presence::Clear);
        (!self.is_gone).then(|| (self.specimen.clone(), universe.board().wrap_rect(track.bounds(now))))
    }
}
