//! The form for a new soup or an empty board.

use bevy::prelude::{Local, MessageWriter, Res};
use bevy_egui::egui::{self, Ui};
use indicatif::HumanBytes;

use super::dialog::DialogWindow;
use super::widgets::{Topology, problem, size_fields};
use crate::app::boards::{LastSoup, OpenBoard};
use crate::app::panels::Dialog;
use crate::engine::error::afford;
use crate::engine::soup::{Fill, random_seed};
use crate::engine::{Board, Error, Pattern, Soup, Symmetry, soup_bytes};
use crate::plugins::LifeBoard;

#[derive(Default)]
pub(super) struct Form {
    is_empty: bool,
    topology: Topology,
    size: [u32; 2],
    counts_cells: bool,
    percent: f64,
    cells: u64,
    seed: String,
    symmetry: Symmetry,
}

impl Form {
    fn new(soup: Soup, board: Board) -> Self {
        let (percent, cells) = match soup.fill {
            Fill::Density(density) => (density * 100.0, None),
            Fill::Exactly(cells) => (50.0, Some(cells)),
        };
        Self {
            is_empty: false,
            topology: Topology::of(board),
            size: [soup.width, soup.height],
            counts_cells: cells.is_some(),
            percent,
            cells: cells.unwrap_or(50),
            seed: random_seed().to_string(),
            symmetry: soup.symmetry,
        }
    }

    fn pattern(&self, budget: u64) -> Result<Pattern, Error> {
        let [width, height] = self.size;
        let mut pattern = Pattern::default();
        if !self.is_empty {
            let seed =
                self.seed.trim().parse().map_err(|_| Error::Invalid("the seed must be a whole number".into()))?;
            let soup = Soup::new(width, height, seed).with_symmetry(self.symmetry);
            let soup =
                if self.counts_cells { soup.with_cells(self.cells) } else { soup.with_density(self.percent / 100.0) };
            soup.validate()?;
            afford(soup_bytes(width, height), budget)?;
            pattern = soup.into();
        }
        Ok(pattern.with_board(self.topology.board(self.size)))
    }

    fn soup_rows(&mut self, ui: &mut Ui) {
        ui.label("Live cells");
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.counts_cells, false, "Density");
            ui.selectable_value(&mut self.counts_cells, true, "Exact number");
            ui.add(if self.counts_cells {
                egui::DragValue::new(&mut self.cells)
            } else {
                egui::DragValue::new(&mut self.percent).range(0.0..=100.0).speed(0.3).suffix(" %")
            });
        });
        ui.end_row();
        ui.label("Symmetry");
        ui.horizontal(|ui| {
            Symmetry::ALL.map(|symmetry| ui.selectable_value(&mut self.symmetry, symmetry, symmetry.name()))
        });
        ui.end_row();
        let label = ui.label("Seed");
        ui.horizontal(|ui| {
            ui.add(egui::TextEdit::singleline(&mut self.seed).desired_width(150.0).margin(egui::vec2(6.0, 4.0)))
                .labelled_by(label.id);
            if ui.button("🎲 Another").clicked() {
                self.seed = random_seed().to_string();
            }
            if ui.button("Copy").clicked() {
                ui.copy_text(self.seed.clone());
            }
        });
        ui.end_row();
    }
}

pub(super) fn show(
    mut window: DialogWindow,
    mut form: Local<Form>,
    (life, last_soup): (Res<LifeBoard>, Res<LastSoup>),
    mut boards: MessageWriter<OpenBoard>,
) {
    window.show(Dialog::NewBoard, "New board", 400.0, |ui, showing| {
        if showing.is_new {
            *form = Form::new(**last_soup, life.status().board);
        }
        if let Some(pattern) = fill_in(ui, &mut form, life.config().max_memory) {
            boards.write(OpenBoard::new(pattern.with_rule(life.status().rule), !form.is_empty));
            showing.is_done = true;
        }
    });
}

/// Returns the board once it has been confirmed.
fn fill_in(ui: &mut Ui, form: &mut Form, budget: u64) -> Option<Pattern> {
    egui::Grid::new("new board").spacing([12.0, 8.0]).show(ui, |ui| {
        ui.label("Start with");
        ui.horizontal(|ui| {
            [(false, "A random soup"), (true, "An empty board")]
                .map(|(is_empty, text)| ui.selectable_value(&mut form.is_empty, is_empty, text))
        });
        ui.end_row();
        ui.label("Board");
        form.topology.picker(ui);
        ui.end_row();
        if !form.is_empty || form.topology != Topology::Plane {
            ui.label("Size");
            ui.horizontal(|ui| size_fields(ui, &mut form.size, 1));
            ui.end_row();
            ui.label("");
            ui.horizontal(|ui| {
                [20, 128, 512, 2048, 16_384, 65_536]
                    .map(|side| ui.selectable_value(&mut form.size, [side; 2], format!("{side}²")))
            });
            ui.end_row();
        }
        if !form.is_empty {
            form.soup_rows(ui);
            ui.label("Memory");
            let bytes = u64::try_from(soup_bytes(form.size[0], form.size[1])).unwrap_or(u64::MAX);
            ui.label(format!("{} of the {} allowed", HumanBytes(bytes), HumanBytes(budget)));
            ui.end_row();
        }
    });
    let pattern = form.pattern(budget);
    ui.separator();
    pattern.as_ref().err().into_iter().for_each(|error| problem(ui, error));
    let is_confirmed = ui.add_enabled(pattern.is_ok(), egui::Button::new("Create").selected(true)).clicked();
    pattern.ok().filter(|_| is_confirmed)
}
