//! The sidebar: what is on the board, the tools, and how it looks.

use bevy_egui::egui::{self, RichText, Ui};

use super::widgets::{Topology, action_button, action_grid, grouped, section};
use crate::app::actions::Action;
use crate::app::editor::{TOOLS, Tool};
use crate::app::game::Game;
use crate::app::selection::PasteMode;
use crate::app::settings::{LARGEST_BRUSH, LONGEST_RESTART_SECONDS, Restart};
use crate::engine::rule::NAMED_RULES;
use crate::picture::colouring::ColourMode;

const MOST_COMMENT_LINES: usize = 300;

pub(super) fn show(ui: &mut Ui, game: &mut Game) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        board(ui, game);
        tools(ui, game);
        view(ui, game);
        restart(ui, game);
        comments(ui, game);
    });
}

fn board(ui: &mut Ui, game: &mut Game) {
    let status = &game.simulation.status;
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
        game.agenda.for_clipboard = Some(seed.to_string());
        game.tell("Copied the seed.");
    }
    action_grid(ui, game, 2, &[(Action::NewBoard, "New board…"), (Action::Library, "Library…")]);
    let rule = NAMED_RULES.iter().find(|(_, known, _)| *known == notation).map_or(notation.as_str(), |(name, ..)| name);
    let shape = ["infinite plane", "torus", "dead edges"][Topology::of(board) as usize];
    let short: String = rule.chars().take(16).chain((rule.len() > 16).then_some('…')).collect();
    action_button(ui, game, Action::World, &format!("{short}, {shape}"), ui.available_width().floor());
}

fn tools(ui: &mut Ui, game: &mut Game) {
    section(ui, "Tools");
    let buttons: Vec<_> = TOOLS
        .iter()
        .map(|&(_, action)| (action, action.label()))
        .chain([(Action::Paste, "Paste"), (Action::Census, "Census")])
        .collect();
    action_grid(ui, game, 3, &buttons);
    let turns = [
        (Action::RotateAnticlockwise, "⟲"),
        (Action::RotateClockwise, "⟳"),
        (Action::FlipX, "⬌"),
        (Action::FlipY, "⬍"),
    ];
    if game.editor.stamp.is_some() {
        section(ui, "Click to place, Escape to drop");
        ui.horizontal(|ui| {
            let modes = [
                (PasteMode::Or, "Adds its live cells"),
                (PasteMode::Copy, "Replaces all that it covers"),
                (PasteMode::Xor, "Toggles cells"),
            ];
            modes.map(|(mode, effect)| {
                ui.selectable_value(&mut game.editor.paste_mode, mode, format!("{mode:?}")).on_hover_text(effect)
            })
        });
        action_grid(ui, game, 4, &turns);
    } else if let Some(selection) = game.editor.selection {
        section(ui, &format!("Selection: {} × {}", grouped(selection.width()), grouped(selection.height())));
        action_grid(ui, game, 4, &turns);
        action_grid(
            ui,
            game,
            2,
            &[
                (Action::Cut, "Cut"),
                (Action::Copy, "Copy"),
                (Action::ClearInside, "Clear inside"),
                (Action::ClearOutside, "Clear outside"),
            ],
        );
        ui.horizontal(|ui| {
            action_button(ui, game, Action::RandomFill, "Random fill", (ui.available_width() / 2.0 - 3.0).floor());
            ui.add(egui::DragValue::new(&mut game.settings.saved.fill_percent).range(0..=100).suffix(" % alive"));
        });
    }
    match game.editor.tool {
        _ if game.editor.stamp.is_some() => {}
        Tool::Select if game.editor.selection.is_some() => drop(ui.weak("Drag the selection to move it.")),
        Tool::Select => drop(ui.weak("Drag to select a rectangle.")),
        Tool::Inspect => drop(ui.weak(format!("Point at an object. {} follows a spaceship.", Action::Follow.keys()))),
        Tool::Hand => drop(ui.weak("The right button pans with any tool.")),
        _ => {
            ui.spacing_mut().slider_width = 108.0;
            ui.horizontal(|ui| {
                let label = ui.label("Brush");
                ui.add(egui::Slider::new(&mut game.settings.saved.brush, 1..=LARGEST_BRUSH).logarithmic(true))
                    .labelled_by(label.id);
            });
        }
    }
}

fn view(ui: &mut Ui, game: &mut Game) {
    section(ui, "View");
    let effects = [
        "One colour",
        "What still burns glows against the settled ash",
        "Young cells are bright, and dead ones leave a trail",
    ];
    ui.columns(3, |columns| {
        for ((ui, mode), effect) in columns.iter_mut().zip(ColourMode::ALL).zip(effects) {
            let button = egui::Button::new(format!("{mode:?}")).selected(game.settings.saved.colours == mode);
            if ui
                .add_sized([ui.available_width(), 24.0], button)
                .on_hover_text(format!("{effect} ({})", Action::NextColours.keys()))
                .clicked()
            {
                game.settings.saved.colours = mode;
            }
        }
    });
    action_grid(ui, game, 3, &[(Action::Fit, "Fit"), (Action::AutoFit, "Auto-fit"), (Action::GoTo, "Go to…")]);
}

fn restart(ui: &mut Ui, game: &mut Game) {
    section(ui, "Auto-restart");
    let (saved, label) =
        (&mut game.settings.saved, |when: Restart| ["Off", "When dead", "When settled"][when as usize]);
    ui.horizontal(|ui| {
        egui::ComboBox::from_id_salt("restart").width(116.0).selected_text(label(saved.restart)).show_ui(ui, |ui| {
            [Restart::Never, Restart::WhenDead, Restart::WhenSettled]
                .map(|when| ui.selectable_value(&mut saved.restart, when, label(when)))
        });
        let delay = egui::DragValue::new(&mut saved.restart_seconds)
            .range(0.0..=LONGEST_RESTART_SECONDS)
            .speed(0.1)
            .max_decimals(0)
            .prefix("after ")
            .suffix(" s");
        ui.add_enabled(saved.restart != Restart::Never, delay);
    });
}

fn comments(ui: &mut Ui, game: &Game) {
    let comments = &game.simulation.status.description.comments;
    if !comments.is_empty() {
        section(ui, "About this pattern");
        let lines: Vec<String> =
            comments.iter().take(MOST_COMMENT_LINES).map(|line| line.chars().take(400).collect()).collect();
        ui.add(egui::Label::new(lines.join("\n")).wrap().selectable(true));
    }
}
