//! The sidebar: places to go, how the board looks, and what it is. On a narrow screen it is a sheet.

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Ui};

use super::canvas::Canvas;
use super::notices::Notice;
use super::panels::{Layout, Panels};
use super::top_bar::world;
use crate::app::documents::bookmarks::list::BookmarkList;
use crate::app::documents::settings::{LONGEST_RESTART_SECONDS, Preference, Restart, Saved, Settings};
use crate::app::edit::clipboard::CopyText;
use crate::app::explore::finds_list::Finds;
use crate::app::input::actions::Action;
use crate::app::platform::GuardedCall;
use crate::app::widgets::basics::{leading_to, section, segments};
use crate::app::widgets::buttons::Buttons;
use crate::app::widgets::side_panel::beside_board;
use crate::picture::ColourMode;
use crate::picture::theme::Theme;
use crate::plugins::BoardStatus;
use crate::plugins::LifeBoard;
use crate::words::counted;

const WIDTH: f32 = 256.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Tab {
    #[default]
    Explore,
    View,
    Board,
}

pub(crate) fn show(
    mut canvas: ResMut<Canvas>,
    (mut buttons, mut finds, mut bookmarks): (Buttons, Finds, BookmarkList),
    (life, settings, panels, layout): (Res<LifeBoard>, Res<Settings>, Res<Panels>, Res<Layout>),
    mut tab: Local<Tab>,
    mut preferences: MessageWriter<Preference>,
    (mut clipboard, mut notices): (MessageWriter<CopyText>, MessageWriter<Notice>),
) {
    if !panels.shows_sidebar(&layout) {
        return;
    }
    beside_board(&mut canvas, &layout, WIDTH, |ui| {
        segments(
            ui,
            &mut *tab,
            &[(Tab::Explore, "Explore"), (Tab::View, "View"), (Tab::Board, "Board")],
            ui.available_width(),
        );
        ui.add_space(4.0);
        egui::ScrollArea::vertical().id_salt(*tab as u8).auto_shrink(false).show(ui, |ui| match *tab {
            Tab::Explore => {
                buttons.row(ui, [(Action::NextLandmark, "Landmark"), (Action::NextFire, "Fire")]);
                buttons.row(ui, [(Action::Census, "Census"), (Action::Bookmark, "Bookmark")]);
                buttons.row(ui, [(Action::Search, "Search"), (Action::RecordClip, "Clip")]);
                buttons.row(ui, [(Action::Collection, &finds.collection_label())]);
                buttons.row(ui, [(Action::Help, "How the Game of Life works")]);
                bookmarks.show(ui);
                section(ui, "Finds");
                finds.landmarks(ui);
            }
            Tab::View => {
                if let Some(preference) = view(ui, &settings, &mut buttons) {
                    preferences.write(preference);
                }
            }
            Tab::Board => {
                if let Some(seed) = board(ui, life.status(), &mut buttons) {
                    clipboard.write(CopyText(seed.to_string()));
                    notices.write(Notice::tell("Copied the seed."));
                }
                if let Some(preference) = restart(ui, &settings) {
                    preferences.write(preference);
                }
                about(ui, life.status(), &mut buttons);
            }
        });
    });
}

fn view(ui: &mut Ui, saved: &Saved, buttons: &mut Buttons<'_>) -> Option<Preference> {
    let (mut colours, mut theme) = (saved.colours, saved.theme);
    buttons.row(ui, [(Action::Fit, "Fit"), (Action::GoTo, "Go to")]);
    section(ui, "Colours");
    for mode in ColourMode::ALL {
        ui.radio_value(&mut colours, mode, format!("{mode:?}")).on_hover_text(mode.effect());
    }
    section(ui, "Theme");
    segments(ui, &mut theme, &Theme::ALL.map(|theme| (theme, theme.label())), ui.available_width());
    section(ui, "Show");
    let switches = [
        (Action::Explain, "Explain each cell"),
        (Action::Landmarks, "Landmarks"),
        (Action::Ripples, "Ripples of my edits"),
        (Action::Grid, "Grid lines"),
        (Action::Minimap, "Minimap"),
        (Action::Legend, "Legend"),
        (Action::AutoFit, "The whole pattern, always"),
        (Action::LessMotion, "Less motion"),
    ];
    switches.into_iter().for_each(|(action, text)| buttons.switch(ui, action, text));
    (colours != saved.colours)
        .then_some(Preference::Colours(colours))
        .or((theme != saved.theme).then_some(Preference::Theme(theme)))
}

/// Returns the seed, if it is to be copied.
fn board(ui: &mut Ui, status: &BoardStatus, buttons: &mut Buttons<'_>) -> Option<u64> {
    buttons.row(ui, [(Action::World, &world(status))]);
    buttons.row(ui, [(Action::NewBoard, "New"), (Action::Open, "Open"), (Action::NewTab, "Tab")]);
    buttons.row(ui, [(Action::Save, "Save"), (Action::SaveAs, "Save as")]);
    buttons.row(ui, [(Action::SavePicture, "Picture"), (Action::RecordGif, "Record")]);
    buttons.row(ui, [(Action::CopyLink, "Copy link")]);
    let seed = status.soup?.seed;
    section(ui, "Soup");
    let link =
        ui.link(format!("Seed {seed}")).on_hover_text("Click to copy. The same seed always gives the same soup.");
    buttons.row(ui, [(Action::CopyCommand, "Copy command")]);
    leading_to(GuardedCall::Copy, link).clicked().then_some(seed)
}

fn restart(ui: &mut Ui, saved: &Saved) -> Option<Preference> {
    let (mut when, mut seconds) = (saved.restart, saved.restart_seconds);
    section(ui, "Start a new soup");
    let choices = [(Restart::Never, "Never"), (Restart::WhenDead, "If dead"), (Restart::WhenSettled, "If settled")];
    segments(ui, &mut when, &choices, ui.available_width());
    if when != Restart::Never {
        let delay = egui::DragValue::new(&mut seconds).range(0.0..=LONGEST_RESTART_SECONDS).speed(0.1).max_decimals(0);
        ui.add(delay.prefix("after ").suffix(" s"));
    }
    let new_delay = (seconds != saved.restart_seconds).then_some(Preference::RestartSeconds(seconds));
    (when != saved.restart).then_some(Preference::Restart(when)).or(new_delay)
}

fn about(ui: &mut Ui, status: &BoardStatus, buttons: &mut Buttons<'_>) {
    section(ui, "About this pattern");
    let description = &status.description;
    for line in description.name.iter().chain(&description.author) {
        ui.add(egui::Label::new(line).truncate());
    }
    if !description.comments.is_empty() {
        ui.weak(format!("{} of comments", counted(description.comments.len(), "line")));
    }
    buttons.row(ui, [(Action::Describe, "Name and comments")]);
}
