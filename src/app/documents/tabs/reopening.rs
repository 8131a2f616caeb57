//! Offers the tabs of the last launch, and opens them one after the other.

use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::{Context, Result};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::keeping::KeptTabs;
use super::reload::BeforeReload;
use super::state::{Tab, TabCommand, Tabs};
use super::stored::StoredTab;
use crate::app::documents::autosave::{AutosaveCommand, Autosaves, read_or_set_aside};
use crate::app::documents::current_file::CurrentFile;
use crate::app::documents::open_board::{OpenBoard, Origin, WhichTab};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::HoldActions;
use crate::app::jobs::Jobs;
use crate::app::options::Options;
use crate::app::platform::system;
use crate::app::shell::banner_stack::Stack;
use crate::app::shell::notices::Notice;
use crate::format::options::parse_view;
use crate::history::{Moment, TabId};
use crate::jobs::open::Open;
use crate::places::link::Link;
use crate::plugins::{ClockCommand, FrameWanted, Playback};

pub(super) fn plugin(app: &mut App) {
    let is_under_way = app.world().resource::<KeptTabs>().is_reloading;
    app.insert_resource(Reopening { is_under_way, ..default() })
        .add_message::<OfferAnswer>()
        .add_to_phase(Phase::Features, (take_answer, begin_after_reload, reopen, end));
}

#[derive(Message, PartialEq)]
pub(crate) enum OfferAnswer {
    Reopen,
    Decline,
}

#[derive(Default)]
enum Stage {
    #[default]
    Idle,
    Reading(StoredTab),
    Opening(StoredTab),
}

#[derive(Resource, Default)]
pub(crate) struct Reopening {
    waiting: VecDeque<StoredTab>,
    stage: Stage,
    /// From the answer or the reload until the tabs are as they were.
    is_under_way: bool,
    /// Whether the tab that is opening was left before its last edit.
    goes_back: bool,
    front: Option<TabId>,
    /// The tab that the game started with, if it has nothing to lose. It is closed at the end: opened into, it would
    /// let undo bring back its board.
    replaced: Option<TabId>,
    /// Whether the tab in front is to run once they are all open.
    then_plays: bool,
}

impl Reopening {
    pub fn is_under_way(&self) -> bool {
        self.is_under_way
    }

    fn begin(&mut self, tabs: Vec<StoredTab>, front: &Tab) {
        (self.is_under_way, self.replaced) = (true, front.is_free().then_some(front.id));
        self.waiting.extend(tabs);
    }

    fn has_opened_all(&self) -> bool {
        self.waiting.is_empty() && matches!(self.stage, Stage::Idle) && self.front.is_none()
    }

    pub(super) fn replaces(&self, tab: &Tab) -> bool {
        self.replaced == Some(tab.id)
    }
}

#[derive(SystemParam)]
pub(crate) struct TabsOffer<'w> {
    kept: Res<'w, KeptTabs>,
    reopening: Res<'w, Reopening>,
    options: Res<'w, Options>,
    answers: MessageWriter<'w, OfferAnswer>,
}

impl TabsOffer<'_> {
    /// Returns whether the tabs of last time have yet to be declined or opened. Their drawings need no offer till then.
    pub fn show(&mut self, stack: &mut Stack<'_>) -> bool {
        let question = match &self.kept.from_last_time[..] {
            _ if self.reopening.is_under_way => return true,
            [] => return false,
            // Whoever opens one file after the other is not asked about the one before.
            [only] if only.autosave.is_none() && !self.options.is_bare => return false,
            [only] => format!("Reopen {} from last time?", only.title),
            all => format!("Reopen the {} tabs from last time?", all.len()),
        };
        let [reopens, declines] = stack.question(&question, ["Reopen", "No"]);
        if reopens || declines {
            self.answers.write(if reopens { OfferAnswer::Reopen } else { OfferAnswer::Decline });
        }
        true
    }
}

fn take_answer(
    mut answers: MessageReader<OfferAnswer>,
    mut kept: ResMut<KeptTabs>,
    mut reopening: ResMut<Reopening>,
    tabs: Res<Tabs>,
) {
    for answer in answers.read() {
        let offered = kept.take_from_last_time();
        if *answer == OfferAnswer::Reopen {
            reopening.begin(offered, tabs.front());
        }
    }
}

fn begin_after_reload(
    mut kept: ResMut<KeptTabs>,
    mut reopening: ResMut<Reopening>,
    autosaves: Res<Autosaves>,
    tabs: Res<Tabs>,
) {
    let (is_ready, front) = (autosaves.have_been_listed() && !tabs.is_changing, tabs.front());
    let Some(BeforeReload { mut tabs, plays }) = kept.before_reload.take_if(|_| is_ready) else { return };
    // The address has brought back a lone board that has nothing unsaved.
    if let [only] = &tabs[..]
        && only.file.is_none()
        && autosave_of(only, &autosaves).is_none()
    {
        tabs.clear();
    }
    reopening.then_plays = plays && !tabs.is_empty();
    reopening.begin(tabs, front);
}

fn end(
    (mut kept, mut reopening, tabs): (ResMut<KeptTabs>, ResMut<Reopening>, Res<Tabs>),
    (mut commands, mut clock): (MessageWriter<TabCommand>, MessageWriter<ClockCommand>),
    (mut frames, mut holds): (MessageWriter<FrameWanted>, MessageWriter<HoldActions>),
    mut was_settled: Local<bool>,
) {
    if !reopening.is_under_way {
        return;
    }
    frames.write(FrameWanted::NOW);
    holds.write(HoldActions);
    let is_settled = kept.before_reload.is_none() && reopening.has_opened_all() && !tabs.is_changing;
    // A command for the tabs takes a frame to show in them.
    if !std::mem::replace(&mut *was_settled, is_settled) || !is_settled {
        return;
    }
    reopening.replaced = reopening.replaced.filter(|&id| id != tabs.front && tabs.get(id).is_some_and(Tab::is_free));
    *was_settled = false;
    // Until it has gone, the tabs are not to be stored.
    if let Some(replaced) = reopening.replaced {
        commands.write(TabCommand::CloseWithoutAsking(replaced));
        return;
    }
    if std::mem::take(&mut reopening.then_plays) {
        clock.write(ClockCommand::Set(Playback::Forwards));
    }
    (kept.is_reloading, reopening.is_under_way) = (false, false);
}

fn autosave_of(tab: &StoredTab, autosaves: &Autosaves) -> Option<PathBuf> {
    let name = tab.autosave.as_ref()?;
    autosaves.listed().iter().find(|own| own.is_named(name) && !own.is_discarded).map(|own| own.path.clone())
}

struct Reread(OpenBoard);

fn read(tab: &StoredTab, autosaves: &Autosaves, options: &Options, jobs: &mut Jobs<Reread>) {
    const LABEL: Option<&str> = Some("Reopening");
    let (file, link, config) = (tab.file.clone(), tab.link.clone(), options.config.clone());
    if let Some(path) = autosave_of(tab, autosaves) {
        jobs.start(LABEL, move |control| {
            let place = read_or_set_aside(&path, &config, control)?;
            Ok(Reread(OpenBoard { file, ..OpenBoard::at(place, Origin::Autosave(path), false) }))
        });
    } else if let Some(CurrentFile { path, .. }) = file.clone().filter(|_| system::KNOWS_PATHS) {
        let (file, job) = (CurrentFile::at(&path), Open { path, reading: options.reading.clone() });
        jobs.send(LABEL, job, &config, |place| Reread(OpenBoard::of_file(place, file, false)));
    } else {
        jobs.start(LABEL, move |_| {
            let place =
                Link::parse(&link.context("it was too large to keep, so open its file again")?)?.place(&config)?;
            Ok(Reread(OpenBoard { file, ..OpenBoard::at(place, Origin::KeptElsewhere, false) }))
        });
    }
}

fn as_it_was_left(mut board: OpenBoard, tab: &StoredTab) -> OpenBoard {
    board.place.moment = Moment {
        generations: tab.generation.saturating_sub(board.place.recipe.generation()),
        view: tab.view.as_deref().and_then(|view| parse_view(view).ok()),
    };
    board
}

fn reopen(
    (mut reopening, tabs, autosaves, options): (ResMut<Reopening>, Res<Tabs>, Res<Autosaves>, Res<Options>),
    mut jobs: Jobs<Reread>,
    (mut boards, mut commands): (MessageWriter<OpenBoard>, MessageWriter<TabCommand>),
    (mut clock, mut drawings): (MessageWriter<ClockCommand>, MessageWriter<AutosaveCommand>),
    (mut notices, mut frames): (MessageWriter<Notice>, MessageWriter<FrameWanted>),
) {
    let result: Option<Result<Reread>> = jobs.finished().pop();
    reopening.stage = match (std::mem::take(&mut reopening.stage), result) {
        (Stage::Reading(tab), Some(Ok(Reread(board)))) => {
            reopening.goes_back = tab.generation < board.place.recipe.generation();
            let is_open = board.file.as_ref().and_then(|file| tabs.with_file(&file.path));
            match is_open.filter(|_| matches!(board.origin, Origin::File)) {
                Some(open) => _ = commands.write(TabCommand::Show(open.id)),
                None => {
                    boards.write(as_it_was_left(board, &tab).in_tab(WhichTab::New));
                    clock.write(ClockCommand::SetSpeed(tab.speed.parse().unwrap_or_default()));
                }
            }
            Stage::Opening(tab)
        }
        (Stage::Reading(tab), Some(Err(error))) => {
            notices.write(Notice::warn(format!("cannot reopen {}: {error:#}", tab.title)));
            Stage::Idle
        }
        (Stage::Opening(tab), _) if !tabs.is_changing => {
            if reopening.goes_back {
                clock.write(ClockCommand::GoTo(tab.generation));
            }
            if tab.is_in_front {
                reopening.front = Some(tabs.front);
            }
            drawings.write(AutosaveCommand::Refresh);
            Stage::Idle
        }
        (Stage::Idle, _) if autosaves.have_been_listed() => match (reopening.waiting.pop_front(), reopening.front) {
            (Some(tab), _) => {
                read(&tab, &autosaves, &options, &mut jobs);
                Stage::Reading(tab)
            }
            (None, Some(front)) => {
                commands.write(TabCommand::Show(front));
                reopening.front = None;
                Stage::Idle
            }
            (None, None) => return,
        },
        (stage, _) => return reopening.stage = stage,
    };
    frames.write(FrameWanted::NOW);
}
