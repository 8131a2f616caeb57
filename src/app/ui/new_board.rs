//! The form for a new soup or an empty board.

use bevy_egui::egui::{self, Ui};
use indicatif::HumanBytes;

use super::Dialog;
use super::widgets::{Topology, problem, size_fields};
use crate::app::game::Game;
use crate::app::simulation::Simulation;
use crate::engine::error::afford;
use crate::engine::soup::{Fill, random_seed};
use crate::engine::{Error, Pattern, Soup, Symmetry, soup_bytes};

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

impl From<&Simulation> for Form {
    fn from(simulation: &Simulation) -> Self {
        let soup = simulation.soup;
        let (percent, cells) = match soup.fill {
            Fill::Density(density) => (density * 100.0, None),
            Fill::Exactly(cells) => (50.0, Some(cells)),
        };
        Self {
            is_empty: false,
            topology: Topology::of(simulation.status.board),
            size: [soup.width, soup.height],
            counts_cells: cells.is_some(),
            percent,
            cells: cells.unwrap_or(50),
            seed: random_seed().to_string(),
            symmetry: soup.symmetry,
        }
    }
}

impl Form {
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

    fn soup_rows(&mut self, ui: &mut Ui, for_clipboard: &mut Option<String>) {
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
                *for_clipboard = Some(self.seed.clone());
            }
        });
        ui.end_row();
    }
}

pub(super) fn show(ui: &mut Ui, game: &mut Game) {
    let (form, budget) = (&mut game.panels.new_board, game.simulation.config.max_memory);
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
            form.soup_rows(ui, &mut game.agenda.for_clipboard);
            ui.label("Memory");
            let bytes = u64::try_from(soup_bytes(form.size[0], form.size[1])).unwrap_or(u64::MAX);
            ui.label(format!("{} of the {} allowed", HumanBytes(bytes), HumanBytes(budget)));
            ui.end_row();
        }
    });
    let (pattern, plays) = (form.pattern(budget), !form.is_empty);
    ui.separator();
    pattern.as_ref().err().into_iter().for_each(|error| problem(ui, error));
    if let (true, Ok(pattern)) =
        (ui.add_enabled(pattern.is_ok(), egui::Button::new("Create").selected(true)).clicked(), pattern)
    {
        game.start(pattern.with_rule(game.simulation.status.rule), plays);
        game.close_dialog(Dialog::NewBoard);
    }
}
