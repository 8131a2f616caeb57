//! What an edit has done, in objects and in words.

use std::collections::BTreeMap;

use hashbrown::HashSet;
use serde::{Deserialize, Serialize};

use super::difference::{CutOuts, Difference};
use crate::analysis::counting::sighting::{Seen, Sighting};
use crate::analysis::counting::survey::Surveyor;
use crate::analysis::objects::specimen::Specimen;
use crate::engine::error::Result;
use crate::engine::{Cells, Control, Rect, Universe};
use crate::words::{counted, grouped, so_many};

/// An object that an edit has changed is seen whole if it ends this near to the change.
const SURROUNDINGS: i64 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    /// Both boards are the same again.
    Vanished,
    Settled,
    /// It went on for too long, or spread too far, to be followed to its end.
    StillBurning,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outcome {
    /// The cells that the edit changed.
    pub toggled: Cells,
    /// The generation of the edit.
    pub start: u128,
    /// The generations until the difference between the two populations only repeated itself.
    pub lasted: u64,
    pub ending: Ending,
    /// What only the edited board has, at that place.
    pub made: Vec<Specimen>,
    /// What only the untouched board has.
    pub destroyed: Vec<Specimen>,
}

#[derive(Default)]
pub(super) struct Changes {
    pub made: Vec<Specimen>,
    pub destroyed: Vec<Specimen>,
    /// Whether the boards also differ in something that is still burning.
    pub has_fire: bool,
}

impl Changes {
    pub fn between(
        difference: &Difference,
        universe: &Universe,
        surveyor: &Surveyor,
        control: &Control,
    ) -> Result<Self> {
        // Both are cut in the same places, so whatever the cutting has damaged cancels out.
        let CutOuts { edited, untouched } = difference.cut_outs(universe, SURROUNDINGS)?;
        let survey = |universe: &Universe| {
            let mut all = Vec::new();
            let keep = |some: Vec<Sighting>| all.extend(some.into_iter().map(|sighting| sighting.seen));
            surveyor.survey(universe, None, control, |some| some, keep).map(|()| all)
        };
        let (edited, untouched) = (survey(&edited)?, survey(&untouched)?);
        let (made, destroyed) = (only_in(&edited, &untouched), only_in(&untouched, &edited));
        let objects = |all: &[&Seen]| all.iter().filter_map(|seen| seen.specimen()).cloned().collect();
        Ok(Self {
            has_fire: made.iter().chain(&destroyed).any(|seen| matches!(seen, Seen::Active(_))),
            made: objects(&made),
            destroyed: objects(&destroyed),
        })
    }
}

fn only_in<'a>(these: &'a [Seen], those: &[Seen]) -> Vec<&'a Seen> {
    let identity = |seen: &Seen| {
        let cells = seen.specimen().map(|specimen| {
            let mut cells: Vec<_> = specimen.live_cells().collect();
            cells.sort_unstable();
            cells
        });
        (seen.bounds().corner(), seen.population(), cells)
    };
    let others: HashSet<_> = those.iter().map(identity).collect();
    these.iter().filter(|seen| !others.contains(&identity(seen))).collect()
}

/// The specimens of each kind. Spaceships come first, and then the rarer kinds.
pub(crate) fn by_kind(specimens: &[Specimen]) -> Vec<Vec<&Specimen>> {
    let mut kinds: BTreeMap<&str, Vec<&Specimen>> = BTreeMap::new();
    specimens.iter().for_each(|specimen| kinds.entry(&specimen.object.apgcode).or_default().push(specimen));
    let mut kinds: Vec<_> = kinds.into_values().collect();
    kinds.sort_by_key(|alike| (!alike[0].object.moves(), alike[0].object.rarity(), alike.len()));
    kinds
}

/// Such as `2 gliders and 14 other objects`.
fn listed(specimens: &[Specimen]) -> Option<String> {
    let kinds = by_kind(specimens);
    let named = |alike: &[&Specimen]| so_many(alike.len(), &alike[0].title());
    Some(match kinds.as_slice() {
        [] => return None,
        [only] => named(only),
        [first, second] => format!("{} and {}", named(first), named(second)),
        [first, ..] => format!("{} and {}", named(first), counted(specimens.len() - first.len(), "other object")),
    })
}

impl Outcome {
    /// A sentence without its subject and its full stop.
    pub fn in_words(&self) -> String {
        let lasted = counted(self.lasted, "generation");
        let burning = match self.ending {
            Ending::Vanished => return format!("faded within {lasted}, and changed nothing"),
            Ending::Settled => format!("burned for {lasted}"),
            Ending::StillBurning => format!("was still burning after {} generations", grouped(self.lasted)),
        };
        let made = listed(&self.made).map(|objects| format!("made {objects}"));
        let destroyed = listed(&self.destroyed).map(|objects| format!("destroyed {objects}"));
        [Some(burning), made, destroyed].into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The edit and all that it made or destroyed, but for the spaceships, which may be far away by now.
    pub fn scene(&self) -> Rect {
        let resting = self.made.iter().chain(&self.destroyed).filter(|specimen| !specimen.object.moves());
        resting.map(|specimen| specimen.bounds).fold(self.edit(), Rect::union)
    }

    pub fn edit(&self) -> Rect {
        self.toggled.bounds().unwrap_or_default()
    }

    /// `One cell` or `An edit of 5 cells`.
    pub fn subject(&self) -> String {
        match self.toggled.population() {
            1 => "One cell".into(),
            cells => format!("An edit of {}", counted(cells, "cell")),
        }
    }
}
