//! Keeps the tabs for the next launch: soon after a tab has got another board, and again when the window closes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use bevy::prelude::*;

use super::reload::{BeforeReload, ReloadNote};
use super::state::{Tab, Tabs};
use super::stored::{StoredTab, TabsFile};
use crate::app::documents::autosave::Autosaves;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::jobs::Jobs;
use crate::app::options::Options;
use crate::app::platform::system;
use crate::app::shell::notices::Notice;
use crate::engine::Config;
use crate::history::{BoardId, Place};
use crate::places::link::LONGEST_LINK;
use crate::places::options::{Prefer, fragment, with_edits};
use crate::stderr;

pub(super) fn plugin(folder: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        let options = app.world().resource::<Options>();
        let is_kept = folder.is_some() && !options.is_ambient;
        let (mut file, mut windows) = TabsFile::open(folder.clone().filter(|_| is_kept));
        let note = options.reload_note.as_deref().and_then(ReloadNote::parse).filter(|_| is_kept);
        let before_reload = note.map(|note| {
            let own = windows.iter().position(|tabs| note.is_of(tabs));
            file.go_on_from(own);
            note.with_tabs(own.map(|window| windows.remove(window)))
        });
        let writer = Arc::new(Writer { latest: Mutex::default(), file: Mutex::new(file) });
        let own = writer.clone();
        system::before_leaving(move || _ = own.write());
        app.insert_resource(KeptTabs {
            writer,
            from_last_time: windows.concat(),
            is_reloading: before_reload.is_some(),
            before_reload,
        });
        if is_kept {
            app.add_to_phase(Phase::Keeping, keep.run_if(|kept: Res<KeptTabs>| !kept.is_reloading));
        }
    }
}

struct Writer {
    /// None until they are known.
    latest: Mutex<Option<Vec<StoredTab>>>,
    file: Mutex<TabsFile>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Writer {
    /// The tabs are taken only once the file is free, so older ones never land last.
    fn write(&self) -> Result<()> {
        let mut file = lock(&self.file);
        let tabs = lock(&self.latest).clone();
        tabs.map_or(Ok(()), |tabs| file.write(tabs))
    }
}

#[derive(Resource)]
pub(crate) struct KeptTabs {
    writer: Arc<Writer>,
    pub(super) from_last_time: Vec<StoredTab>,
    /// These are reopened without a question.
    pub(super) before_reload: Option<BeforeReload>,
    /// Until they are all open. Their file is left as it is till then.
    pub(super) is_reloading: bool,
}

impl KeptTabs {
    /// They are not offered at another launch.
    pub(super) fn take_from_last_time(&mut self) -> Vec<StoredTab> {
        lock(&self.writer.file).forget_offered(usize::MAX);
        std::mem::take(&mut self.from_last_time)
    }
}

/// However the program ends: the system can close it without asking our systems.
impl Drop for KeptTabs {
    fn drop(&mut self) {
        if let Err(error) = self.writer.write() {
            stderr::say_at_exit(error);
        }
    }
}

/// Of each board as it was opened. None if it is too large.
#[derive(Default)]
struct Links(BTreeMap<BoardId, Option<Arc<str>>>);

impl Links {
    fn of(&mut self, tab: &Tab, config: &Config) -> Option<Arc<str>> {
        let make = || {
            let place = Place { recipe: tab.document()?.opened.clone()?, ..default() };
            Some(fragment(&with_edits(&place, Prefer::Edits, LONGEST_LINK, config)?).into())
        };
        self.0.entry(tab.revision.first_board).or_insert_with(make).clone()
    }
}

struct TabsWritten;

fn keep(
    (kept, tabs, autosaves, options): (Res<KeptTabs>, Res<Tabs>, Res<Autosaves>, Res<Options>),
    (mut jobs, mut notices): (Jobs<TabsWritten>, MessageWriter<Notice>),
    mut links: Local<Links>,
) {
    for error in jobs.finished().into_iter().filter_map(Result::err) {
        notices.write(Notice::warn(format!("{error:#}")));
    }
    links.0.retain(|&board, _| tabs.all().iter().any(|tab| tab.revision.first_board == board));
    let stored = |tab: &Tab| {
        // JSON cannot hold a name that is not Unicode.
        let file = tab.file().filter(|file| file.path.to_str().is_some()).cloned();
        let is_on_disk = file.is_some() && system::KNOWS_PATHS;
        StoredTab {
            autosave: (tab.has_unsaved_edits() || !is_on_disk).then(|| autosaves.name_for(tab.revision.board)),
            link: if is_on_disk { None } else { links.of(tab, &options.config) },
            file,
            ..StoredTab::of(tab, tab.id == tabs.front)
        }
    };
    // A lone soup is nothing to come back to, and a lone drawing is offered as one.
    let is_worth_keeping = tabs.all().len() > 1 || tabs.front().file().is_some();
    let now: Vec<StoredTab> = tabs.all().iter().filter(|_| is_worth_keeping).map(stored).collect();
    let mut latest = lock(&kept.writer.latest);
    let before = latest.as_deref().unwrap_or_default();
    let is_due = now.len() != before.len() || !now.iter().zip(before).all(|(now, then)| now.has_same_board(then));
    *latest = Some(now);
    if is_due {
        let writer = kept.writer.clone();
        jobs.start(None, move |_| writer.write().map(|()| TabsWritten));
    }
}
