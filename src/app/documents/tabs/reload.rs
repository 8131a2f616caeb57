//! What lets a page that is reloaded go on with its own tabs and drawing.
//!
//! The address alone would give the board in front, but as somebody's link: with no unsaved edits, and with its own
//! autosave on offer as another drawing. So the browser keeps a note beside the address, which is not copied with it.

use serde::{Deserialize, Serialize};

use super::state::Tab;
use super::stored::StoredTab;
use crate::app::documents::autosave::Autosaves;
use crate::plugins::Playback;

#[derive(Serialize, Deserialize)]
pub(crate) struct ReloadNote {
    /// It names its autosave even if it has none, since that name tells its page from all others.
    front: StoredTab,
    plays: bool,
}

pub(super) struct BeforeReload {
    pub tabs: Vec<StoredTab>,
    pub plays: bool,
}

impl ReloadNote {
    pub fn text_for(front: &Tab, autosaves: &Autosaves) -> String {
        let autosave = Some(autosaves.name_for(front.revision.board));
        let note = Self {
            front: StoredTab { autosave, ..StoredTab::of(front, true) },
            plays: front.playback == Playback::Forwards,
        };
        serde_json::to_string(&note).expect("it has only text and numbers")
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }

    /// Whether these are the tabs of its page.
    pub(super) fn is_of(&self, tabs: &[StoredTab]) -> bool {
        let window = |tab: &StoredTab| Some(tab.autosave.as_ref()?.rsplit_once('-')?.0.to_owned());
        tabs.iter().any(|tab| window(tab) == window(&self.front))
    }

    /// A page with one board and no file has stored no tabs.
    pub(super) fn with_tabs(self, tabs: Option<Vec<StoredTab>>) -> BeforeReload {
        BeforeReload { tabs: tabs.unwrap_or(vec![self.front]), plays: self.plays }
    }
}
