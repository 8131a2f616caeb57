//! Keeps a page's address on the place that is shown, so that a reload returns there and the address shares it.

use bevy::prelude::*;

use super::autosave::Autosaves;
use super::tabs::reopening::Reopening;
use super::tabs::{ReloadNote, Tab, Tabs};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::learn::opening::Opening;
use crate::app::options::Options;
use crate::app::platform::system;
use crate::engine::{Config, Rect};
use crate::format::options::{OptionList, view_text};
use crate::history::{Place, Revision};
use crate::places::options::{LONGEST_SHARED_SOURCE, Prefer, fragment, with_edits};
use crate::plugins::{BoardCamera, Editor, LifeBoard, LifeClock, Playback, Speed};

/// More cells than this will not fit, and packing them after every stroke would hold up the page.
const MOST_BYTES: u64 = 256 << 10;

pub(super) fn plugin(app: &mut App) {
    if system::address().is_some() && !app.world().resource::<Options>().is_ambient {
        app.add_to_phase(Phase::Present, (show, note_for_reload));
    }
}

/// The start and the edits, which are slow to pack.
struct Source {
    revision: Revision,
    /// The generation of the last edit that it has.
    last_edit: u128,
    /// None if they do not fit.
    options: Option<OptionList>,
}

impl Source {
    fn update<'a>(known: &'a mut Option<Self>, tab: &Tab, generation: u128, config: &Config) -> &'a Self {
        let recipe = tab.recipe().filter(|recipe| recipe.bytes() <= MOST_BYTES && !recipe.is_large);
        let recipe = recipe.map(|recipe| Place::at(recipe.clone(), generation, Rect::default()).recipe);
        let (revision, last_edit) = (tab.revision(), recipe.as_ref().map_or(0, |recipe| recipe.generation()));
        known.take_if(|source| (source.revision, source.last_edit) != (revision, last_edit));
        known.get_or_insert_with(|| {
            let pack =
                |recipe| with_edits(&Place { recipe, ..default() }, Prefer::Edits, LONGEST_SHARED_SOURCE, config);
            let mut options = recipe.and_then(pack);
            options.iter_mut().for_each(|options| options.retain(|(name, _)| *name != "generations"));
            Self { revision, last_edit, options }
        })
    }
}

fn show(
    (tabs, board, camera, clock): (Res<Tabs>, Res<LifeBoard>, Res<BoardCamera>, Res<LifeClock>),
    (editor, opening, reopening): (Res<Editor>, Res<Opening>, Res<Reopening>),
    (mut source, mut shown): (Local<Option<Source>>, Local<Option<String>>),
    mut first: Local<Option<Revision>>,
) {
    let tab = tabs.front();
    // The address of a link that could not be opened stays, to be put right.
    let is_still_blank = first.is_none() && board.population() == 0;
    if tabs.is_changing()
        || reopening.is_under_way()
        || editor.is_dragging()
        || opening.stage().is_some()
        || is_still_blank
    {
        return;
    }
    let Source { revision, last_edit, options } = Source::update(&mut source, tab, tab.generation(), board.config());
    // A link can be longer than we would write it. Its board is kept nowhere else until it is edited.
    if first.get_or_insert(*revision) == revision && options.is_none() && shown.is_none() {
        return;
    }
    let is_paused = clock.playback() == Playback::Paused;
    // An address without the edits would lead to other cells, so it then has no place at all.
    let text = options.clone().map_or(String::new(), |mut options| {
        options.push(("generations", tab.generation().saturating_sub(*last_edit).to_string()));
        options.push(("view", view_text(camera.framed())));
        if clock.speed() != Speed::default() {
            options.push(("speed", clock.speed().as_option()));
        }
        if is_paused {
            options.push(("paused", String::new()));
        }
        fragment(&options)
    });
    if shown.as_ref() != Some(&text) {
        system::show_fragment(shown.insert(text), !is_paused);
    }
}

fn note_for_reload(
    (tabs, autosaves, reopening): (Res<Tabs>, Res<Autosaves>, Res<Reopening>),
    (mut noted, mut noted_revision): (Local<String>, Local<Option<Revision>>),
) {
    if tabs.is_changing() || reopening.is_under_way() {
        return;
    }
    let (note, revision) = (ReloadNote::text_for(tabs.front(), &autosaves), Some(tabs.front().revision()));
    let has_other_cells = revision != *noted_revision;
    if has_other_cells || note != *noted {
        system::note_for_reload(&note, has_other_cells);
        (*noted, *noted_revision) = (note, revision);
    }
}
