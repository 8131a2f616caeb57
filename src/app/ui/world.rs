//! The rule picker, and the shape of the board that the present cells are on.

use bevy_egui::egui::{self, Ui};

use super::Dialog;
use super::dialogs::first_field;
use super::widgets::{Topology, problem, section, size_fields, was_entered};
use crate::app::game::Game;
use crate::app::simulation::Simulation;
use crate::engine::rule::NAMED_RULES;
use crate::format::header::parse_rule_and_board;

#[derive(Default)]
pub(super) struct Form {
    rule: String,
    topology: Topology,
    size: [u32; 2],
}

impl From<&Simulation> for Form {
    fn from(simulation: &Simulation) -> Self {
        let (status, soup) = (&simulation.status, simulation.soup);
        let size =
            if status.board.is_plane() { [soup.width, soup.height] } else { [status.board.width, status.board.height] };
        Self { rule: status.rule.to_string(), topology: Topology::of(status.board), size }
    }
}

pub(super) fn show(ui: &mut Ui, game: &mut Game) {
    let panels = &mut *game.panels;
    let form = &mut panels.world;
    let field = first_field(ui, &mut form.rule, "B3/S23", panels.just_opened == Some(Dialog::World));
    let parsed = parse_rule_and_board(&form.rule);
    let canonical = parsed.as_ref().map(|(rule, _)| rule.to_string()).unwrap_or_default();
    match &parsed {
        Ok(_) => drop(ui.weak(format!("{canonical}: B lists the neighbour counts for birth, S those for survival."))),
        Err(error) => problem(ui, error),
    }
    ui.columns(3, |columns| {
        for (index, (name, notation, words)) in NAMED_RULES.into_iter().enumerate() {
            if columns[index % 3]
                .selectable_label(canonical == notation, name)
                .on_hover_text(format!("{notation}\n{words}"))
                .clicked()
            {
                form.rule = notation.into();
            }
        }
    });
    section(ui, "Board");
    if let Ok((_, Some(board))) = parsed {
        (form.topology, form.size) = (Topology::of(board), [board.width, board.height]);
    }
    form.topology.picker(ui);
    if form.topology != Topology::Plane {
        ui.horizontal(|ui| {
            size_fields(ui, &mut form.size, 0);
            ui.weak("0 is infinite");
        });
    }
    let board = form.topology.board(form.size);
    if game.simulation.overview.bounds.is_some_and(|bounds| !board.rect().covers(bounds)) {
        ui.weak(if board.wraps {
            "Cells outside this board will wrap around onto it."
        } else {
            "Cells outside this board will be dropped. Undo brings them back."
        });
    }
    ui.separator();
    let is_confirmed =
        ui.add_enabled(parsed.is_ok(), egui::Button::new("Apply").selected(true)).clicked() || was_entered(ui, &field);
    if let (true, Ok((rule, _))) = (is_confirmed, parsed) {
        game.set_world(rule, board);
        game.close_dialog(Dialog::World);
    }
}
