//! A rare object that a survey came across, and that may be gone by now.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::analysis::counting::sighting::{Sighting, SightingKind};
use crate::analysis::objects::rarity::Rarity;
use crate::analysis::objects::specimen::Specimen;
use crate::analysis::tracing::track::{Presence, Track};
use crate::engine::{Control, Rect, Universe};

/// What is at most one in this many objects is rare.
const ONE_IN: u64 = 250;
/// What is this near to a fire will probably not last.
const CLEAR_OF_FIRE: i64 = 16;

pub(crate) struct Landmark {
    /// The rarer, and then the larger, the lower.
    pub rank: u64,
    /// Whether the last check missed it.
    pub is_gone: bool,
    sighting: Sighting,
    generation: u128,
    /// Most finds are never shown, so this is made when it is first needed.
    details: Option<Box<(Arc<Specimen>, Track)>>,
}

impl Landmark {
    /// The rare ones among the `sightings` that lie in `region`, rarest first.
    pub fn among(sightings: &[Sighting], region: Rect, universe: &Universe) -> Vec<Self> {
        let (mut kinds, mut fires): (HashMap<&str, Vec<&Sighting>>, Vec<Rect>) = Default::default();
        for sighting in sightings {
            match &sighting.kind {
                SightingKind::Object(object) => kinds.entry(&object.apgcode).or_default().push(sighting),
                SightingKind::Active => fires.push(sighting.bounds.grown(CLEAR_OF_FIRE)),
                SightingKind::HeldByEdge => {}
            }
        }
        let mut finds = Vec::new();
        for (apgcode, alike) in kinds {
            // Without a table for the rule, the region itself is the sample.
            let (seen, one_in) = match Rarity::of(apgcode, universe.rule()) {
                Some(rarity) => (rarity.seen, rarity.one_in().unwrap_or(u64::MAX)),
                None => (alike.len() as u64, (sightings.len() / alike.len()) as u64),
            };
            let will_do = |sighting: &&Sighting| {
                one_in >= ONE_IN
                    && region.contains(universe.board().wrap(sighting.bounds.centre()))
                    && !fires.iter().any(|fire| fire.overlaps(sighting.bounds))
            };
            finds.extend(alike.into_iter().filter(will_do).map(|sighting| Self {
                rank: seen << 16 | 0xffff_u64.saturating_sub(sighting.population),
                is_gone: false,
                sighting: Sighting { bounds: universe.board().wrap_rect(sighting.bounds), ..sighting.clone() },
                generation: universe.generation(),
                details: None,
            }));
        }
        finds.sort_by_key(|find| (find.rank, find.sighting.bounds.corner()));
        finds
    }

    /// Where it was found.
    pub fn bounds(&self) -> Rect {
        self.sighting.bounds
    }

    pub fn moves(&self) -> bool {
        matches!(&self.sighting.kind, SightingKind::Object(object) if object.moves())
    }

    pub fn has_been_shown(&self) -> bool {
        self.details.is_some()
    }

    /// Whether both are of one kind, at one place.
    pub fn is_like(&self, other: &Self) -> bool {
        self.sighting.kind == other.sighting.kind && self.bounds().overlaps(other.bounds())
    }

    pub fn may_be_in(&self, area: Rect, universe: &Universe) -> bool {
        let is_in = |specimen: &Specimen| specimen.bounds_at(universe.generation(), universe.board()).overlaps(area);
        self.details.as_deref().is_none_or(|(specimen, _)| is_in(specimen))
    }

    /// With its exact place now, if it is still on the board.
    pub fn check(&mut self, universe: &Universe) -> Option<(Arc<Specimen>, Rect)> {
        self.is_gone = true;
        if self.details.is_none() {
            let specimen = Specimen::of(&self.sighting, universe.rule(), self.generation)?;
            let track = Track::of(&specimen, universe.config(), &Control::new()).ok()??;
            self.details = Some(Box::new((specimen.into(), track)));
        }
        let ((specimen, track), now) = (self.details.as_deref()?, universe.generation());
        self.is_gone = track.presence(universe, now) != Ok(Presence::Clear);
        (!self.is_gone).then(|| (specimen.clone(), universe.board().wrap_rect(track.bounds(now))))
    }
}
