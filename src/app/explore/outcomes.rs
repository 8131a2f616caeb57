//! Keeps the outcome of the latest edit, replays it, and visits what it made or destroyed.

use bevy::prelude::*;

use super::landmarks::{LandmarkCommand, SURROUNDINGS};
use super::replay::{Replay, ReplayCommand};
use crate::analysis::objects::specimen::Specimen;
use crate::analysis::ripples::outcome::{Ending, Outcome};
use crate::app::documents::collection::{Collect, Collected};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::shell::notices::Notice;
use crate::collection::Change;
use crate::engine::Rect;
use crate::history::Revision;
use crate::plugins::{BoardStatus, CameraCommand, EditFollowed, LifeBoard, Ripples, Speed};

/// A replay goes on for so many generations after the fire.
const LINGER: u64 = 20;
/// It takes about so long, unless that would be slower than [`SLOWEST`].
const SECONDS: f64 = 12.0;
const SLOWEST: f64 = 15.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Outcomes>()
        .add_message::<OutcomeCommand>()
        .add_to_phase(Phase::Features, (follow_edits, receive, obey));
}

/// Edits have outcomes in any soup, and elsewhere while the ripples are on.
fn follow_edits(mut board: ResMut<LifeBoard>, mut is_following: Local<bool>) {
    let status = board.status();
    let is_wanted = status.soup.is_some() || !matches!(status.ripples, Ripples::Off);
    if std::mem::replace(&mut *is_following, is_wanted) != is_wanted {
        board.follow_edits(is_wanted);
    }
}

#[derive(Message, Clone)]
pub(crate) enum OutcomeCommand {
    VisitDestroyed(Specimen),
    Dismiss,
}

pub(crate) struct LatestOutcome {
    pub outcome: Outcome,
    /// The player's longest burn before this one, if this one competes: one cell, in a soup of Life.
    pub record: Option<u64>,
    pub is_dismissed: bool,
    /// The destroyed object that is being visited.
    pub visited_loss: Option<Specimen>,
    revision: Revision,
}

#[derive(Resource, Default)]
pub(crate) struct Outcomes(Option<LatestOutcome>);

impl Outcomes {
    /// Unless the board has been changed since.
    pub fn latest(&self, status: &BoardStatus) -> Option<&LatestOutcome> {
        self.0.as_ref().filter(|latest| latest.revision == status.revision)
    }
}

fn receive(
    mut outcomes: ResMut<Outcomes>,
    mut news: MessageReader<EditFollowed>,
    (board, collected): (Res<LifeBoard>, Res<Collected>),
    (mut collection, mut notices): (MessageWriter<Collect>, MessageWriter<Notice>),
) {
    for EditFollowed { revision, outcome } in news.read() {
        outcomes.0 = None;
        let Some(outcome) = outcome.clone() else { continue };
        if outcome.ending == Ending::Vanished && outcome.lasted < 100 {
            notices.write(Notice::tell(format!("{} {}.", outcome.subject(), outcome.in_words())));
            continue;
        }
        let status = board.status();
        let competes = outcome.toggled.population() == 1
            && outcome.ending != Ending::StillBurning
            && status.soup.is_some()
            && status.rule.is_conway();
        let record = competes.then(|| collected.longest_burn);
        if competes {
            collection.write(Collect(Change::Burn(outcome.lasted)));
        }
        outcomes.0 =
            Some(LatestOutcome { outcome, record, is_dismissed: false, visited_loss: None, revision: *revision });
    }
}

fn obey(
    mut outcomes: ResMut<Outcomes>,
    (mut actions, mut commands): (MessageReader<Action>, MessageReader<OutcomeCommand>),
    board: Res<LifeBoard>,
    (mut replays, mut camera): (MessageWriter<ReplayCommand>, MessageWriter<CameraCommand>),
    mut cards: MessageWriter<LandmarkCommand>,
) {
    let wants_replay = actions.read().filter(|action| **action == Action::ReplayEdit).count() > 0;
    let command = commands.read().last();
    let Some(latest) = outcomes.0.as_mut().filter(|latest| latest.revision == board.status().revision) else { return };
    match command {
        Some(OutcomeCommand::Dismiss) => (latest.is_dismissed, latest.visited_loss) = (true, None),
        Some(OutcomeCommand::VisitDestroyed(specimen)) => {
            let place = specimen.bounds_at(board.generation(), board.status().board);
            camera.write(CameraCommand::FlyTo(place.grown(SURROUNDINGS).intersection(Rect::WORLD)));
            cards.write(LandmarkCommand::Close);
            latest.visited_loss = Some(specimen.clone());
        }
        None => {}
    }
    if wants_replay {
        let (outcome, generations) = (&latest.outcome, latest.outcome.lasted + LINGER);
        replays.write(ReplayCommand::Begin(Replay {
            words: format!("{} {}.", outcome.subject(), outcome.in_words()),
            generations: outcome.start..outcome.start + u128::from(generations),
            view: outcome.scene().grown(SURROUNDINGS),
            speed: Speed::Rate((generations as f64 / SECONDS).max(SLOWEST).round()),
            passes: 1,
        }));
    }
}
