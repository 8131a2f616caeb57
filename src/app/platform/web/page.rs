//! Passes on what only the page's scripts can see.

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowOccluded};
use bevy_egui::input::EguiInputEvent;
use bevy_egui::{EguiInputSet, EguiOutput, PrimaryEguiContext, egui};

use super::{bridge, jobs};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::{Action, Asked};
use crate::app::shell::notices::Notice;
use crate::app::shell::panels::{Dialog, Layout, Panels};
use crate::plugins::ClockCommand;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (paste, drop_files, pass_on_notices).chain().before(EguiInputSet::WriteEguiEvents))
        .add_to_phase(Phase::Events, suspend_when_hidden)
        .add_systems(Last, (copy_from_field, ask_for_text, bridge::end_frame, jobs::look_for_mail, lift_curtain));
}

/// The first frame only measures the window, and has the panels of a desktop.
fn lift_curtain(mut frames: Local<u8>) {
    *frames = frames.saturating_add(1);
    if *frames == 2 {
        bridge::ready();
    }
}

fn paste(
    (layout, panels): (Res<Layout>, Res<Panels>),
    context: Single<Entity, With<PrimaryEguiContext>>,
    (mut typed, mut asked): (MessageWriter<EguiInputEvent>, MessageWriter<Asked>),
) {
    if !bridge::has_pasted() {
    } else if layout.is_typing() || panels.newest_dialog().is_some_and(Dialog::is_modal) {
        let text = bridge::take_pasted().map(egui::Event::Paste);
        if let Some(event) = text {
            typed.write(EguiInputEvent { context: *context, event });
        }
    } else {
        asked.write(Asked(Action::Paste));
    }
}

fn copy_from_field(output: Single<&EguiOutput>) {
    for command in &output.platform_output.commands {
        if let egui::OutputCommand::CopyText(text) = command {
            bridge::copy(text);
        }
    }
}

fn ask_for_text(output: Single<&EguiOutput>) {
    match &output.platform_output.ime {
        Some(field) => bridge::want_text(field.cursor_rect.left(), field.cursor_rect.top()),
        None => bridge::want_no_text(),
    }
}

fn pass_on_notices(mut notices: MessageWriter<Notice>) {
    notices.write_batch(std::iter::from_fn(bridge::take_message).map(Notice::tell));
    notices.write_batch(std::iter::from_fn(bridge::take_warning).map(Notice::warn));
}

fn drop_files(window: Single<Entity, With<PrimaryWindow>>, mut drops: MessageWriter<FileDragAndDrop>) {
    let dropped = |name: String| FileDragAndDrop::DroppedFile { window: *window, path_buf: name.into() };
    drops.write_batch(std::iter::from_fn(bridge::take_file).map(dropped));
}

/// That includes a frame that has been scrolled out of sight.
fn suspend_when_hidden(mut occlusions: MessageReader<WindowOccluded>, mut clock: MessageWriter<ClockCommand>) {
    if let Some(event) = occlusions.read().last() {
        clock.write(ClockCommand::Suspend(event.occluded));
    }
}
