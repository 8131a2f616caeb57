//! Copies a link or a command that opens the place that the player is looking at, and opens a link that is pasted.

use bevy::prelude::*;

use super::here::Here;
use super::settings::Settings;
use super::tabs::Tabs;
use crate::app::documents::open_board::{OpenBoard, Origin};
use crate::app::edit::clipboard::{CopyText, PastedLink};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::options::Options;
use crate::app::platform::system;
use crate::app::shell::notices::{Notice, Topic};
use crate::format::options::{OptionList, arguments};
use crate::places::link::Link;
use crate::places::options::{self as place_options, LONGEST_SHARED_SOURCE, Prefer, fragment};
use crate::plugins::{ClockCommand, FrameWanted, LifeClock, Playback};

pub(crate) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Features, (copy, open_pasted));
}

enum Wanted {
    Link { is_paused: bool },
    Command,
}

fn link(mut options: OptionList, is_paused: bool, address: &str) -> String {
    if is_paused {
        options.push(("paused", String::new()));
    }
    format!("{address}#{}", fragment(&options))
}

fn command(options: OptionList) -> String {
    // Cells and edits have no flag of their own, but a link can be the source.
    match options.iter().any(|(name, _)| ["pattern", "drawing"].contains(name)) {
        true => format!("lifescope \"#{}\" --paused", fragment(&options)),
        false => format!("lifescope {} --paused", arguments(&options)),
    }
}

fn copy(
    mut actions: MessageReader<Action>,
    mut here: Here<Wanted>,
    (clock, settings): (Res<LifeClock>, Res<Settings>),
    (mut clipboard, mut notices): (MessageWriter<CopyText>, MessageWriter<Notice>),
) {
    for action in actions.read() {
        match action {
            Action::CopyLink => here.ask(Wanted::Link { is_paused: clock.playback() == Playback::Paused }),
            Action::CopyCommand => here.ask(Wanted::Command),
            _ => {}
        }
    }
    for (whereabouts, wanted) in here.take_answers() {
        let what = if matches!(wanted, Wanted::Command) { "a command" } else { "a link" };
        let whole = place_options::with_edits(&whereabouts.place, Prefer::Cells, LONGEST_SHARED_SOURCE, here.config());
        let is_whole = whole.is_some();
        let Some(options) = whole.or_else(|| place_options::without_edits(&whereabouts.place, here.config())) else {
            notices.write(Notice::tell(format!("This pattern is too large for {what}. Save it as a file instead.")));
            continue;
        };
        let address = system::address().unwrap_or_else(|| settings.web_address.clone());
        let (text, notice) = match wanted {
            Wanted::Command => (command(options), "Copied the command that opens this place."),
            Wanted::Link { is_paused } if address.is_empty() => {
                (link(options, is_paused, ""), "Copied a link to this place. Pasting it into Lifescope opens it.")
            }
            Wanted::Link { is_paused } => (link(options, is_paused, &address), "Copied a link to this place."),
        };
        clipboard.write(CopyText(text));
        notices.write(match is_whole {
            true => Notice::tell(notice),
            false => {
                Notice::warn(format!("Copied {what} without your edits: they are too many to fit.")).about(Topic::Board)
            }
        });
    }
}

fn open_pasted(
    mut links: MessageReader<PastedLink>,
    (options, tabs): (Res<Options>, Res<Tabs>),
    (mut boards, mut clock): (MessageWriter<OpenBoard>, MessageWriter<ClockCommand>),
    (mut notices, mut frames): (MessageWriter<Notice>, MessageWriter<FrameWanted>),
) {
    for PastedLink(fragment) in links.read() {
        frames.write(FrameWanted::NOW);
        match Link::parse(fragment).and_then(|link| options.clone().with_link(&link)) {
            Ok((Options { is_paused, speed, .. }, place)) => {
                boards.write(OpenBoard::at(place, Origin::KeptElsewhere, !is_paused));
                clock.write_batch(speed.map(ClockCommand::SetSpeed));
                notices.write(Notice::tell(match tabs.front().is_free() {
                    true => "Opened the link. Undo brings back the board before it.",
                    false => "Opened the link in a new tab.",
                }));
            }
            Err(error) => {
                Notice::report_failure(&error.context("this link cannot be opened"), Topic::Board, &mut notices)
            }
        }
    }
}
