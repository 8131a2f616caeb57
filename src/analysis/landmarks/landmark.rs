//! A rare object that a survey came across, and that may be gone by now.

use hashbrown::HashMap;

use crate::analysis::counting::sighting::{Seen, Sighting};

use crate::analysis::objects::specimen::Specimen;
use crate::analysis::tracing::track::{Presence, Track};
use crate::engine::{Control, Rect, Universe};

/// What is at most one in this many objects is rare.
const ONE_IN: u64 = 250;
/// What is this near to a fire will probably not last.
const CLEAR_OF_FIRE: i64 = 16;

/// Each with the surroundings that it threatens.
pub(super) fn fires_among(sightings: &[Sighting]) -> Vec<Rect> {
    let fires = sightings.iter().filter(|sighting| matches!(sighting.seen, Seen::Active(_)));
    fires.map(|fire| fire.seen.bounds().grown(CLEAR_OF_FIRE)).collect()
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
    pub fn among(sightings: &[Sighting], region: Rect, universe: &Universe) -> Vec<Self> {
        let (mut kinds, fires) = (HashMap::<&str, Vec<&Specimen>>::new(), fires_among(sightings));
        for specimen in sightings.iter().filter_map(|sighting| sighting.seen.specimen()) {
            kinds.entry(&specimen.object.apgcode).or_default().push(specimen);
        }
        let mut finds = Vec::new();
        for alike in kinds.into_values() {
            // Without a table for the rule, the region itself is the sample.
            let (seen, one_in) = match alike[0].object.rarity() {
                Some(rarity) => (rarity.seen, rarity.one_in().unwrap_or(u64::MAX)),
                None => (alike.len() as u64, (sightings.len() / alike.len()) as u64),
            };
            let will_do = |specimen: &&Specimen| {
                one_in >= ONE_IN
                    && region.contains(universe.board().wrap(specimen.bounds.centre()))
                    && !fires.iter().any(|fire| fire.overlaps(specimen.bounds))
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
