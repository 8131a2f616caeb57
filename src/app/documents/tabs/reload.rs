//! What lets a page that is reloaded go on with its own tabs and drawing.
//!
//! The address alone would give the board in front, but as somebody's link: with no unsaved edits, and with its own
//! autosave on offer as another drawing. So the browser keeps a note beside the address, which is not copied with it.

use serde::{Deserialize, Serialize};

use super::state::Tab;
use super::stored::StoredTab;
use crate::app::documents::autosave::{Autosaves, window_of};
use crate::plugins::Playback;

#[derive(Serialize, Deserialize)]
pub(crate) struct ReloadNote {
    /// Its `autosave` is always set, whether or not there is such a file: the name also tells which page this was.
    front: StoredTab,
    plays: bool,
}

pub(super) struct BeforeReload {
    pub tabs: Vec<StoredTab>,
    pub plays: bool,
}

impl ReloadNote {
    /// Empty while autosaving fails, since the address then has the newer edits.
    pub fn text_for(front: &Tab, autosaves: &Autosaves) -> String {
        if autosaves.is_failing() {
            return String::new();
        }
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
        let own = self.front.autosave.as_deref().and_then(window_of);
        tabs.iter().any(|tab| tab.autosave.as_deref().and_then(window_of) == own)
    }

    /// A page with one board and no file has stored no tabs.
    pub(super) fn with_tabs(self, tabs: Option<Vec<StoredTab>>) -> BeforeReload {
        BeforeReload { tabs: tabs.unwrap_or(vec![self.front]), plays: self.plays }
    }
}
