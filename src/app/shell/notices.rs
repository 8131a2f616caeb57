//! What the player is told and asked, and the words for the news of the public plugins.

use std::time::Duration;

use bevy::prelude::*;
use bytesize::ByteSize;

use crate::analysis::settling::Fate;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::jobs::is_cancellation;
use crate::engine::{Error, Rule};
use crate::format::advice::with_advice;
use crate::plugins::board::{BoardNotice, Revised, RunEnded};
use crate::plugins::{BoardError, BoardStarted, EditorNews, FrameWanted, LifeBoard, LifeClock};
use crate::words::grouped;

const SHOWN_FOR: Duration = Duration::from_secs(4);
const MOST_NOTICES: usize = 4;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_message::<Notice>()
        .add_message::<NoticeAnswer>()
        .add_to_phase(Phase::Notices, (put_into_words, see_success, offer_rule, collect));
}

#[derive(Message, Clone, Debug, PartialEq)]
pub(crate) struct Notice {
    pub text: String,
    /// An error stays until it is dismissed, or until its topic is solved. See also [`Topic::is_passing`].
    pub is_error: bool,
    topic: Option<Topic>,
}

/// What was being tried when an error came.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Topic {
    /// Loading, editing or running.
    Board,
    Save,
    Autosave,
    Census,
    Trace,
    Explosive,
    Search,
    Collection,
    Clip,
}

impl Topic {
    /// Whether nothing is at risk. Such an error also goes with its board.
    fn is_passing(self) -> bool {
        !matches!(self, Self::Save | Self::Autosave | Self::Collection)
    }
}

impl Notice {
    pub fn tell(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: false, topic: None }
    }

    pub fn warn(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: true, topic: None }
    }

    pub fn about(self, topic: Topic) -> Self {
        Self { topic: Some(topic), ..self }
    }

    /// None if the player called it off.
    pub fn of_failure(error: &anyhow::Error, topic: Topic) -> Option<Self> {
        (!is_cancellation(error)).then(|| Self::warn(with_advice(error)).about(topic))
    }

    /// Unless the player called it off.
    pub fn report_failure(error: &anyhow::Error, topic: Topic, notices: &mut MessageWriter<Self>) {
        if let Some(notice) = Self::of_failure(error, topic) {
            notices.write(notice);
        }
    }
}

#[derive(Message)]
pub(crate) enum NoticeAnswer {
    Dismiss(Notice),
    /// Another try has worked.
    Solved(Topic),
    /// The offer of a rule has been taken or turned down.
    RuleSettled,
}

#[derive(Resource, Default)]
pub(crate) struct Notices {
    /// Oldest first, with the time when each came.
    shown: Vec<(Notice, Duration)>,
    offered_rule: Option<Rule>,
}

impl Notices {
    pub fn shown(&self) -> impl Iterator<Item = &Notice> {
        self.shown.iter().map(|(notice, _)| notice)
    }

    /// The stamp's, with the board's markings, if that is not the board's rule.
    pub fn offered_rule(&self) -> Option<Rule> {
        self.offered_rule
    }
}

fn put_into_words(
    mut errors: MessageReader<BoardError>,
    mut starts: MessageReader<BoardStarted>,
    mut editor: MessageReader<EditorNews>,
    mut fates: MessageReader<RunEnded>,
    mut edits: MessageReader<BoardNotice>,
    board: Res<LifeBoard>,
    mut notices: MessageWriter<Notice>,
) {
    notices.write_batch(edits.read().map(|text| Notice::tell(text.as_str())));
    notices.write_batch(fates.read().map(|fate| {
        Notice::tell(match **fate {
            Fate::Settled(settled) => format!("The board had settled by generation {}.", grouped(settled.generation)),
            Fate::Growing => "The board will never settle: something on it grows steadily.".into(),
            Fate::Unknown => "The board is still changing, and may never settle.".into(),
        })
    }));
    for BoardError { error, has_paused } in errors.read() {
        let text = match *error {
            Error::Memory { budget } if budget < board.config().max_memory / 10 * 9 => format!(
                "this needs more than the {:.2} of the memory budget that are left. Closing other tabs gives it more",
                ByteSize(budget)
            ),
            _ => with_advice(&error.clone().into()),
        };
        notices.write(Notice::warn(if *has_paused { format!("Paused: {text}") } else { text }).about(Topic::Board));
    }
    notices.write_batch(starts.read().filter_map(|start| start.notice.clone()).map(Notice::tell));
    let words = editor.read().filter_map(|news| match news {
        EditorNews::NothingSelected => Some("Select something first, with the Select tool."),
        EditorNews::NothingToSelect => Some("There is nothing to select."),
        EditorNews::TooFarToDraw => Some("Zoom in to draw."),
        EditorNews::Copied { is_whole: true, .. } => Some("Copied as RLE."),
        EditorNews::Copied { .. } => Some("Copied. It is too large for other programs, but can be pasted here."),
        EditorNews::PickedUp { notice, .. } => notice.as_deref(),
    });
    notices.write_batch(words.map(Notice::tell));
}

fn see_success(
    (mut starts, mut revisions, mut editor): (
        MessageReader<BoardStarted>,
        MessageReader<Revised>,
        MessageReader<EditorNews>,
    ),
    (board, clock): (Res<LifeBoard>, Res<LifeClock>),
    mut answers: MessageWriter<NoticeAnswer>,
    mut was_running: Local<bool>,
) {
    let picked_up = editor.read().filter(|news| matches!(news, EditorNews::PickedUp { .. })).count();
    let has_set_out = !std::mem::replace(&mut *was_running, clock.is_running()) && clock.is_running();
    if (starts.read().count() + revisions.read().count() + picked_up > 0 || has_set_out) && !board.has_crashed() {
        answers.write(NoticeAnswer::Solved(Topic::Board));
    }
}

fn offer_rule(
    mut notices: ResMut<Notices>,
    board: Res<LifeBoard>,
    mut editor: MessageReader<EditorNews>,
    mut answers: MessageReader<NoticeAnswer>,
) {
    if answers.read().filter(|answer| matches!(answer, NoticeAnswer::RuleSettled)).count() > 0 {
        notices.offered_rule = None;
    }
    for news in editor.read() {
        if let EditorNews::PickedUp { rule, .. } = news {
            notices.offered_rule = rule.map(|rule| rule.with_markings_of(&board.status().rule));
        }
    }
    notices.offered_rule.take_if(|rule| *rule == board.status().rule);
}

fn collect(
    mut notices: ResMut<Notices>,
    mut new: MessageReader<Notice>,
    mut answers: MessageReader<NoticeAnswer>,
    (time, board, mut starts): (Res<Time<Real>>, Res<LifeBoard>, MessageReader<BoardStarted>),
    mut frames: MessageWriter<FrameWanted>,
) {
    let (shown, now) = (&mut notices.shown, time.elapsed());
    for answer in answers.read() {
        shown.retain(|(notice, _)| match answer {
            NoticeAnswer::Dismiss(dismissed) => dismissed != notice,
            NoticeAnswer::Solved(topic) => notice.topic != Some(*topic),
            NoticeAnswer::RuleSettled => true,
        });
    }
    let is_passing = |notice: &Notice| notice.topic.is_some_and(Topic::is_passing) && !board.has_crashed();
    if starts.read().count() > 0 {
        shown.retain(|(notice, _)| !is_passing(notice));
    }
    let new: Vec<&Notice> = new.read().collect();
    // Messages that come together are shown together.
    let replaces = |new: &Notice, old: &Notice| {
        (new.is_error, new.topic) == (old.is_error, old.topic) && (!new.is_error || new.topic.is_some())
    };
    shown.retain(|(old, _)| !new.iter().any(|new| replaces(new, old)));
    for notice in new {
        shown.retain(|(old, _)| old != notice);
        shown.push((notice.clone(), now));
    }
    shown.drain(..shown.len().saturating_sub(MOST_NOTICES));
    shown.retain(|(notice, since)| notice.is_error || now - *since < SHOWN_FOR);
    if shown.iter().any(|(notice, _)| !notice.is_error) {
        frames.write(FrameWanted(SHOWN_FOR / 4));
    }
}
