//! The sidebar: what is on the board, the tools, and how it looks.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, RichText, Ui};

use super::buttons::Buttons;
use super::canvas::Canvas;
use super::finds::Finds;
use super::widgets::{Topology, choose, section};
use crate::app::actions::{Action, TOOLS};
use crate::app::notices::Notice;
use crate::app::settings::{LONGEST_RESTART_SECONDS, Preference, Restart, Saved, Settings};
use crate::app::words::grouped;
use crate::engine::rule::NAMED_RULES;
use crate::picture::ColourMode;
use crate::plugins::editor::LARGEST_BRUSH;
use crate::plugins::{Editor, EditorCommand, LifeBoard, PasteMode, Tool};
use crate::session::protocol::Status;

const MOST_COMMENT_LINES: usize = 300;
/// In a narrower window, the sidebar would leave no room for the board.
const NARROWEST_WINDOW: f32 = 700.0;
const TURNS: [(Action, &str); 4] =
    [(Action::RotateAnticlockwise, "⟲"), (Action::RotateClockwise, "⟳"), (Action::FlipX, "⬌"), (Action::FlipY, "⬍")];

pub(super) fn show(
    mut canvas: ResMut<Canvas>,
    (mut buttons, mut finds): (Buttons, Finds),
    (life, editor, settings): (Res<LifeBoard>, Res<Editor>, Res<Settings>),
    mut preferences: MessageWriter<Preference>,
    mut edits: MessageWriter<EditorCommand>,
    mut notices: MessageWriter<Notice>,
) {
    if canvas.available_width() < NARROWEST_WINDOW {
        return;
    }
    let sections = |ui: &mut Ui| {
        notices.write_batch(board(ui, life.status(), &mut buttons));
        section(ui, "Tools");
        let tools = TOOLS.iter().map(|&(_, action)| (action, action.label()));
        buttons.grid(ui, 3, &tools.chain([(Action::Paste, "Paste"), (Action::Census, "Census")]).collect::<Vec<_>>());
        if editor.has_stamp() {
            edits.write_batch(stamp(ui, editor.paste_mode(), &mut buttons).map(EditorCommand::SetPasteMode));
        } else {
            preferences.write_batch(selection(ui, &editor, settings.fill_percent, &mut buttons));
            preferences.write_batch(tool(ui, &editor, settings.brush));
        }
        preferences.write_batch(view(ui, settings.colours, &mut buttons));
        preferences.write_batch(restart(ui, &settings));
        finds.bookmarks(ui);
        comments(ui, &life.status().description.comments);
        section(ui, "Finds");
        buttons.grid(ui, 2, &[Action::NextLandmark, Action::NextFire].map(|action| (action, action.label())));
        finds.landmarks(ui);
    };
    let panel = egui::Panel::left("sidebar").resizable(false).exact_size(224.0);
    panel.show(&mut canvas, |ui| egui::ScrollArea::vertical().auto_shrink(false).show(ui, sections));
}

fn board(ui: &mut Ui, status: &Status, buttons: &mut Buttons<'_>) -> Option<Notice> {
    let mut notice = None;
    ui.add_space(6.0);
    let title = match (status.soup, &status.description.name) {
        (Some(soup), _) => format!("{} × {} soup", grouped(soup.width), grouped(soup.height)),
        (_, name) => name.clone().unwrap_or("Untitled".into()),
    };
    ui.add(egui::Label::new(RichText::new(title).size(16.0).strong()).truncate());
    if let Some(author) = &status.description.author {
        ui.add(egui::Label::new(RichText::new(author).weak()).truncate());
    }
    let (notation, board) = (status.rule.to_string(), status.board);
    if let Some(seed) = status.soup.map(|soup| soup.seed)
        && ui
            .link(format!("Seed {seed}"))
            .on_hover_text("Click to copy. The same seed always gives the same soup.")
            .clicked()
    {
        ui.copy_text(seed.to_string());
        notice = Some(Notice::tell("Copied the seed."));
    }
    buttons.grid(ui, 2, &[(Action::NewBoard, "New board…"), (Action::Library, "Library…")]);
    let rule = NAMED_RULES.iter().find(|(_, known, _)| *known == notation).map_or(notation.as_str(), |(name, ..)| name);
    let shape = ["infinite plane", "torus", "dead edges"][Topology::of(board) as usize];
    let short: String = rule.chars().take(16).chain((rule.len() > 16).then_some('…')).collect();
    buttons.button(ui, Action::World, &format!("{short}, {shape}"), ui.available_width().floor());
    notice
}

fn stamp(ui: &mut Ui, mut mode: PasteMode, buttons: &mut Buttons<'_>) -> Option<PasteMode> {
    section(ui, "Click to place, Escape to drop");
    let before = mode;
    ui.horizontal(|ui| {
        [
            (PasteMode::Or, "Adds its live cells"),
            (PasteMode::Copy, "Replaces all that it covers"),
            (PasteMode::Xor, "Toggles cells"),
        ]
        .map(|(own, effect)| ui.selectable_value(&mut mode, own, format!("{own:?}")).on_hover_text(effect))
    });
    buttons.grid(ui, 4, &TURNS);
    (mode != before).then_some(mode)
}

fn selection(ui: &mut Ui, editor: &Editor, mut fill_percent: u8, buttons: &mut Buttons<'_>) -> Option<Preference> {
    let selection = editor.selection()?;
    section(ui, &format!("Selection: {} × {}", grouped(selection.width()), grouped(selection.height())));
    buttons.grid(ui, 4, &TURNS);
    buttons.grid(
        ui,
        2,
        &[Action::Cut, Action::Copy, Action::ClearInside, Action::ClearOutside].map(|action| (action, action.label())),
    );
    let density = ui.horizontal(|ui| {
        buttons.button(ui, Action::RandomFill, "Random fill", (ui.available_width() / 2.0 - 3.0).floor());
        ui.add(egui::DragValue::new(&mut fill_percent).range(0..=100).suffix(" % alive"))
    });
    density.inner.changed().then_some(Preference::FillPercent(fill_percent))
}

fn tool(ui: &mut Ui, editor: &Editor, mut brush: u32) -> Option<Preference> {
    match editor.tool() {
        Tool::Select if editor.selection().is_some() => ui.weak("Drag the selection to move it."),
        Tool::Select => ui.weak("Drag to select a rectangle."),
        Tool::Inspect => ui
            .weak(format!("Point at an object, or click for its card. {} follows a spaceship.", Action::Follow.keys())),
        Tool::Hand => ui.weak("The right button pans with any tool."),
        _ => {
            ui.spacing_mut().slider_width = 108.0;
            let slider = ui.horizontal(|ui| {
                let label = ui.label("Brush");
                ui.add(egui::Slider::new(&mut brush, 1..=LARGEST_BRUSH).logarithmic(true)).labelled_by(label.id)
            });
            return slider.inner.changed().then_some(Preference::Brush(brush));
        }
    };
    None
}

fn view(ui: &mut Ui, current: ColourMode, buttons: &mut Buttons<'_>) -> Option<Preference> {
    section(ui, "View");
    let mut chosen = None;
    ui.columns(ColourMode::ALL.len(), |columns| {
        for (ui, mode) in columns.iter_mut().zip(ColourMode::ALL) {
            let button = ui.add_sized(
                [ui.available_width(), 24.0],
                egui::Button::new(format!("{mode:?}")).selected(current == mode),
            );
            if button.on_hover_text(format!("{} ({})", mode.effect(), Action::NextColours.keys())).clicked() {
                chosen = Some(Preference::Colours(mode));
            }
        }
    });
    buttons.grid(ui, 3, &[(Action::Fit, "Fit"), (Action::AutoFit, "Auto-fit"), (Action::GoTo, "Go to…")]);
    chosen
}

fn restart(ui: &mut Ui, saved: &Saved) -> Option<Preference> {
    const CHOICES: [(Restart, &str); 3] =
        [(Restart::Never, "Off"), (Restart::WhenDead, "When dead"), (Restart::WhenSettled, "When settled")];
    section(ui, "Auto-restart");
    let (mut when, mut seconds) = (saved.restart, saved.restart_seconds);
    ui.horizontal(|ui| {
        let list = egui::ComboBox::from_id_salt("restart").width(116.0).selected_text(CHOICES[when as usize].1);
        when = list.show_ui(ui, |ui| choose(ui, when, CHOICES)).inner.flatten().unwrap_or(when);
        let delay = egui::DragValue::new(&mut seconds).range(0.0..=LONGEST_RESTART_SECONDS).speed(0.1).max_decimals(0);
        ui.add_enabled(when != Restart::Never, delay.prefix("after ").suffix(" s"));
    });
    ((when, seconds) != (saved.restart, saved.restart_seconds)).then_some(Preference::Restart(when, seconds))
}

fn comments(ui: &mut Ui, comments: &[String]) {
    if !comments.is_empty() {
        section(ui, "About this pattern");
        let lines: Vec<String> =
            comments.iter().take(MOST_COMMENT_LINES).map(|line| line.chars().take(400).collect()).collect();
        ui.add(egui::Label::new(lines.join("\n")).wrap().selectable(true));
    }
}
