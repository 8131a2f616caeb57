//! Asks before a tab with unsaved edits is closed.

use bevy::prelude::*;

use super::state::{TabCommand, Tabs};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::{Action, Asked};
use crate::app::shell::panels::{Dialog, DialogCommand};
use crate::history::{Revision, TabId};
use crate::plugins::{FrameWanted, LifeBoard};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Closing>().add_message::<SaveAndClose>().add_to_phase(Phase::Features, (ask, close_when_saved));
}

/// For the tab in front.
#[derive(Message)]
pub(crate) struct SaveAndClose;

/// The tab that the player is asked about.
#[derive(Resource, Default, Deref)]
pub(crate) struct Closing(TabId);

fn ask(
    (mut closing, tabs, board): (ResMut<Closing>, Res<Tabs>, Res<LifeBoard>),
    mut actions: MessageReader<Action>,
    mut commands: MessageMutator<TabCommand>,
    (mut dialogs, mut frames): (MessageWriter<DialogCommand>, MessageWriter<FrameWanted>),
) {
    let by_key = actions.read().filter(|action| **action == Action::CloseTab).map(|_| tabs.front);
    let by_button =
        commands.read().filter_map(|command| if let TabCommand::Close(tab) = *command { Some(tab) } else { None });
    let Some(tab) = by_key.chain(by_button).last().and_then(|tab| tabs.get(tab)) else { return };
    if tab.has_unsaved_edits() || (tab.id == tabs.front && board.is_being_edited()) {
        closing.0 = tab.id;
        commands.write(TabCommand::Show(tab.id));
        dialogs.write(DialogCommand::Open(Dialog::CloseTab));
    } else {
        commands.write(TabCommand::CloseWithoutAsking(tab.id));
    }
    frames.write(FrameWanted::NOW);
}

fn close_when_saved(
    tabs: Res<Tabs>,
    (mut requests, mut actions): (MessageReader<SaveAndClose>, MessageReader<Action>),
    (mut asked, mut commands): (MessageWriter<Asked>, MessageWriter<TabCommand>),
    mut frames: MessageWriter<FrameWanted>,
    (mut awaited, mut has_begun): (Local<Option<Revision>>, Local<bool>),
) {
    // The save has been called off, and the player has gone on.
    for action in actions.read().filter(|action| **action != Action::SaveAs) {
        if *action != Action::Save || std::mem::replace(&mut *has_begun, true) {
            *awaited = None;
        }
    }
    let front = tabs.front();
    if requests.read().count() > 0 {
        (*awaited, *has_begun) = (Some(front.revision()), false);
        asked.write(Asked(Action::Save));
        frames.write(FrameWanted::NOW);
    }
    if awaited.take_if(|revision| *revision == front.revision() && !front.has_unsaved_edits()).is_some() {
        commands.write(TabCommand::CloseWithoutAsking(front.id));
        frames.write(FrameWanted::NOW);
    }
}
