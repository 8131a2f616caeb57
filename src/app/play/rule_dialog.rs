//! The rule picker, and the shape of the board that the present cells are on.

use bevy::prelude::{Local, MessageWriter, Res};
use bevy_egui::egui::Ui;

use super::boards::{LastSoup, WorldCommand};
use super::rule_gallery::{Gallery, SOUP_SIDE, Showpiece};
use super::rule_letters;
use super::topology::Topology;
use crate::app::documents::open_board::OpenBoard;
use crate::app::documents::settings::Settings;
use crate::app::options::Options;
use crate::app::shell::panels::Dialog;
use crate::app::widgets::basics::{confirm, first_field, problem, section, size_fields};
use crate::app::widgets::dialog::{self, DialogWindow};
use crate::engine::rule::NAMED_RULES;

use crate::engine::{Board, Error, Rule};
use crate::format::rule_text::parse_rule_and_board;
use crate::picture::theme::Look;
use crate::plugins::LifeBoard;

#[derive(Default)]
pub(crate) struct Form {
    rule: String,
    /// Of the text as it last was. A table is a file, which is not to be read in every frame.
    parsed: Option<(String, Result<(Rule, Option<Board>), Error>)>,
    /// The last one that was clicked.
    piece: Option<Showpiece>,
    topology: Topology,
    size: [u32; 2],
}

pub(crate) fn show(
    mut window: DialogWindow,
    (mut form, mut gallery): (Local<Form>, Local<Gallery>),
    (life, soup, settings, options): (Res<LifeBoard>, Res<LastSoup>, Res<Settings>, Res<Options>),
    (mut commands, mut boards): (MessageWriter<WorldCommand>, MessageWriter<OpenBoard>),
) {
    window.show(Dialog::World, "Rule and board", 440.0, |ui, showing| {
        if showing.is_new {
            let (rule, board) = (life.status().rule, life.status().board);
            let size = if board.is_plane() { [soup.width, soup.height] } else { [board.width, board.height] };
            let parsed = Some((rule.to_string(), Ok((rule, None))));
            *form = Form { rule: rule.to_string(), parsed, piece: None, topology: Topology::of(board), size };
        }
        let command = dialog::form(ui, |ui| {
            let world = pick_rule(ui, &mut form, &mut gallery, &options, settings.look(), showing.takes_focus);
            let board = pick_board(ui, &mut form, world.and_then(|(_, board)| board), &life);
            world.zip(board).map(|((rule, _), board)| WorldCommand::RuleAndBoard(rule, board))
        });
        if let Some(piece) = form.piece.filter(|piece| piece.notation() == form.rule)
            && ui.button("Start a soup that suits it").clicked()
        {
            boards.write(OpenBoard::new(piece.soup(SOUP_SIDE), true));
            showing.is_done = true;
        }
        let is_confirmed = confirm(ui, "Apply", command.is_some()) || showing.is_entered;
        showing.is_done |= is_confirmed && command.is_some();
        if is_confirmed && let Some(command) = command {
            commands.write(command);
        }
    });
}

/// Returns the rule, if the form names one.
fn pick_rule(
    ui: &mut Ui,
    form: &mut Form,
    gallery: &mut Gallery,
    options: &Options,
    look: Look,
    takes_focus: bool,
) -> Option<(Rule, Option<Board>)> {
    first_field(ui, &mut form.rule, "B3/S23", takes_focus);
    form.parsed.take_if(|(text, _)| *text != form.rule);
    let parsed = form
        .parsed
        .get_or_insert_with(|| (form.rule.clone(), parse_rule_and_board(&form.rule, &options.reading, &options.config)))
        .1
        .clone();
    let canonical = parsed.as_ref().map(|(rule, _)| rule.to_string()).unwrap_or_default();
    match &parsed {
        Ok((rule, _)) => _ = ui.weak(format!("{canonical}: {}", rule.explanation())),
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

    ui.collapsing("What letters such as 2a mean", |ui| {
        rule_letters::show(ui, parsed.as_ref().ok().map(|&(rule, _)| rule).filter(Rule::takes_hensel_letters))
    });
    ui.collapsing("Many states and long ranges", |ui| {
        if let Some(piece) = gallery.show(ui, &Showpiece::matching(""), &canonical, look) {
            (form.rule, form.piece) = (piece.notation().into(), Some(piece));
        }
    });
    parsed.ok()
}

/// `named` is the board in the rule's suffix.
fn pick_board(ui: &mut Ui, form: &mut Form, named: Option<Board>, life: &LifeBoard) -> Option<Board> {
    section(ui, "Board");
    if let Some(board) = named {
        (form.topology, form.size) = (Topology::of(board), [board.width, board.height]);
    }
    form.topology.picker(ui);
    if form.topology != Topology::Plane {
        ui.horizontal(|ui| {
            size_fields(ui, &mut form.size, 0);
            ui.weak("0 is infinite");
        });
    }
    let board = form.topology.board(form.size).inspect_err(|error| problem(ui, error)).ok()?;
    if life.bounds().is_some_and(|bounds| !board.rect().covers(bounds)) {
        ui.weak(if board.wraps {
            "Cells outside this board will wrap around onto it."
        } else {
            "Cells outside this board will be dropped. Undo brings them back."
        });
    }
    Some(board)
}
