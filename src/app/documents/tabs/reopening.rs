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
    app.init_resource::<Reopening>()
        .add_message::<OfferAnswer>()
        .add_to_phase(Phase::Features, (take_answer, begin_after_reload, reopen, end_after_reload));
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
    has_opened_one: bool,
    /// Whether the tab that is opening was left before its last edit.
    goes_back: bool,
    front: Option<TabId>,
    /// After a reload, the tab that the address has opened. The page's own tabs take its place.
    from_address: Option<TabId>,
    /// Whether the tab in front is to run once they are all open.
    then_plays: bool,
}

impl Reopening {
    fn is_under_way(&self) -> bool {
        !self.waiting.is_empty() || !matches!(self.stage, Stage::Idle)
    }

    pub(super) fn replaces(&self, tab: &Tab) -> bool {
        self.from_address == Some(tab.id)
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
    pub fn is_under_way(&self) -> bool {
        self.kept.is_reloading || self.reopening.is_under_way()
    }

    /// Returns whether the tabs of last time have yet to be declined or opened. Their drawings need no offer till then.
    pub fn show(&mut self, stack: &mut Stack<'_>) -> bool {
        let question = match &self.kept.from_last_time[..] {
            _ if self.is_under_way() => return true,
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

fn take_answer(mut answers: MessageReader<OfferAnswer>, mut kept: ResMut<KeptTabs>, mut reopening: ResMut<Reopening>) {
    for answer in answers.read() {
        let tabs = kept.take_from_last_time();
        if *answer == OfferAnswer::Reopen {
            reopening.waiting.extend(tabs);
        }
    }
}

fn begin_after_reload(
    mut kept: ResMut<KeptTabs>,
    mut reopening: ResMut<Reopening>,
    autosaves: Res<Autosaves>,
    tabs: Res<Tabs>,
) {
    let (is_ready, front) = (autosaves.have_been_listed() && !tabs.is_changing, tabs.front);
    let Some(BeforeReload { mut tabs, plays }) = kept.before_reload.take_if(|_| is_ready) else { return };
    // The address has brought back a lone board that has nothing unsaved.
    if let [only] = &tabs[..]
        && only.file.is_none()
        && autosave_of(only, &autosaves).is_none()
    {
        tabs.clear();
    }
    (reopening.from_address, reopening.then_plays) = (Some(front), plays && !tabs.is_empty());
    reopening.waiting.extend(tabs);
}

fn end_after_reload(
    (mut kept, mut reopening, tabs): (ResMut<KeptTabs>, ResMut<Reopening>, Res<Tabs>),
    (mut commands, mut clock): (MessageWriter<TabCommand>, MessageWriter<ClockCommand>),
    mut frames: MessageWriter<FrameWanted>,
    mut was_settled: Local<bool>,
) {
    if !kept.is_reloading {
        return;
    }
    frames.write(FrameWanted::NOW);
    let is_settled =
        kept.before_reload.is_none() && !reopening.is_under_way() && reopening.front.is_none() && !tabs.is_changing;
    // A command for the tabs takes a frame to show in them.
    if !std::mem::replace(&mut *was_settled, is_settled) || !is_settled {
        return;
    }
    reopening.from_address =
        reopening.from_address.filter(|&id| id != tabs.front && tabs.get(id).is_some_and(Tab::is_free));
    commands.write_batch(reopening.from_address.map(TabCommand::CloseWithoutAsking));
    if reopening.then_plays {
        clock.write(ClockCommand::Set(Playback::Forwards));
    }
    kept.is_reloading = false;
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
                    // In the tab of the address, undo would bring back that board.
                    let which = if reopening.has_opened_one || reopening.from_address.is_some() {
                        WhichTab::New
                    } else {
                        WhichTab::Free
                    };
                    boards.write(as_it_was_left(board, &tab).in_tab(which));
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
            reopening.has_opened_one = true;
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
