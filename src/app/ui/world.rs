//! The rule picker, and the shape of the board that the present cells are on.

use bevy::prelude::{Local, MessageWriter, Res};
use bevy_egui::egui::Ui;

use super::dialog::{self, DialogWindow};
use super::letters;
use super::widgets::{Topology, confirm, first_field, problem, section, size_fields};
use crate::app::boards::{LastSoup, WorldCommand};
use crate::app::panels::Dialog;
use crate::engine::Rect;
use crate::engine::rule::NAMED_RULES;
use crate::format::rule_text::parse_rule_and_board;
use crate::plugins::LifeBoard;

#[derive(Default)]
pub(super) struct Form {
    rule: String,
    topology: Topology,
    size: [u32; 2],
}

pub(super) fn show(
    mut window: DialogWindow,
    mut form: Local<Form>,
    (life, soup): (Res<LifeBoard>, Res<LastSoup>),
    mut commands: MessageWriter<WorldCommand>,
) {
    window.show(Dialog::World, "Rule and board", 440.0, |ui, showing| {
        if showing.is_new {
            let (rule, board) = (life.status().rule, life.status().board);
            let size = if board.is_plane() { [soup.width, soup.height] } else { [board.width, board.height] };
            *form = Form { rule: rule.to_string(), topology: Topology::of(board), size };
        }
        let command = dialog::form(ui, |ui| fill_in(ui, &mut form, life.overview().value.bounds, showing.takes_focus));
        let is_confirmed = confirm(ui, "Apply", command.is_some()) || showing.is_entered;
        showing.is_done |= is_confirmed && command.is_some();
        commands.write_batch(command.filter(|_| is_confirmed));
    });
}

/// `cells` are the bounds of what is on the board. Returns the world, if the form describes one.
fn fill_in(ui: &mut Ui, form: &mut Form, cells: Option<Rect>, takes_focus: bool) -> Option<WorldCommand> {
    first_field(ui, &mut form.rule, "B3/S23", takes_focus);
    let parsed = parse_rule_and_board(&form.rule);
    let canonical = parsed.as_ref().map(|(rule, _)| rule.to_string()).unwrap_or_default();
    match &parsed {
        Ok(_) => _ = ui.weak(format!("{canonical}: B lists the neighbour counts for birth, S those for survival.")),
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
    ui.collapsing("What letters such as 2a mean", |ui| letters::show(ui, parsed.as_ref().ok().map(|&(rule, _)| rule)));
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
    if cells.is_some_and(|bounds| !board.rect().covers(bounds)) {
        ui.weak(if board.wraps {
            "Cells outside this board will wrap around onto it."
        } else {
            "Cells outside this board will be dropped. Undo brings them back."
        });
    }
    parsed.ok().map(|(rule, _)| WorldCommand::World(rule, board))
}
