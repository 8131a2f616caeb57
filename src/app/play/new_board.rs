//! The form for a new soup or an empty board.

use bevy::prelude::{Local, MessageWriter, Res};
use bevy_egui::egui::{self, Ui};
use bytesize::ByteSize;

use super::boards::LastSoup;
use super::topology::Topology;
use crate::app::documents::open_board::OpenBoard;
use crate::app::options::Options;
use crate::app::shell::panels::Dialog;
use crate::app::widgets::basics::{confirm, problem, section, segments, size_fields};
use crate::app::widgets::dialog::{self, DialogWindow};
use crate::engine::error::afford;
use crate::engine::soup::{Fill, random_seed};
use crate::engine::{Board, Error, Pattern, Soup, Symmetry, soup_bytes};
use crate::plugins::LifeBoard;

const SIDES: [u32; 8] = [20, 128, 512, 2048, 4096, 8192, 16_384, 65_536];

#[derive(Default)]
pub(crate) struct Form {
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
        Ok(pattern.with_board(self.topology.board(self.size)?))
    }

    fn soup_rows(&mut self, ui: &mut Ui) {
        section(ui, "Live cells");
        ui.horizontal(|ui| {
            segments(ui, &mut self.counts_cells, &[(false, "Density"), (true, "Exact number")], 190.0);
            ui.add(if self.counts_cells {
                egui::DragValue::new(&mut self.cells)
            } else {
                egui::DragValue::new(&mut self.percent).range(0.0..=100.0).speed(0.3).suffix(" %")
            });
        });
        section(ui, "Symmetry");
        segments(
            ui,
            &mut self.symmetry,
            &Symmetry::ALL.map(|symmetry| (symmetry, symmetry.name())),
            ui.available_width(),
        );
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let label = ui.label("Seed");
            ui.add(egui::TextEdit::singleline(&mut self.seed).desired_width(150.0).margin(egui::vec2(6.0, 4.0)))
                .labelled_by(label.id);
            if ui.button("Another").clicked() {
                self.seed = random_seed().to_string();
            }
        });
    }
}

pub(crate) fn show(
    mut window: DialogWindow,
    mut form: Local<Form>,
    (life, last_soup, options): (Res<LifeBoard>, Res<LastSoup>, Res<Options>),
    mut boards: MessageWriter<OpenBoard>,
) {
    window.show(Dialog::NewBoard, "New board", 400.0, |ui, showing| {
        if showing.is_new {
            *form = Form::new(**last_soup, life.status().board);
        }
        let budget = options.config.max_memory;
        let pattern = dialog::form(ui, |ui| fill_in(ui, &mut form, budget));
        if (confirm(ui, "Create", pattern.is_some()) || showing.is_entered)
            && let Some(pattern) = pattern
        {
            boards.write(OpenBoard::new(pattern.with_rule(life.status().rule), !form.is_empty));
            showing.is_done = true;
        }
    });
}

/// Returns the board, if the form describes one.
fn fill_in(ui: &mut Ui, form: &mut Form, budget: u64) -> Option<Pattern> {
    segments(ui, &mut form.is_empty, &[(false, "A random soup"), (true, "An empty board")], ui.available_width());
    form.topology.picker(ui);
    if !form.is_empty || form.topology != Topology::Plane {
        section(ui, "Size");
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 5.0);
            SIDES.map(|side| ui.selectable_value(&mut form.size, [side; 2], format!("{side}²")))
        });
        ui.horizontal_wrapped(|ui| {
            size_fields(ui, &mut form.size, 1);
            let bytes = u64::try_from(soup_bytes(form.size[0], form.size[1])).unwrap_or(u64::MAX);
            if !form.is_empty {
                ui.weak(format!("{:.2} of {:.2}", ByteSize(bytes), ByteSize(budget)))
                    .on_hover_text("Of the memory budget");
            }
        });
    }
    if !form.is_empty {
        form.soup_rows(ui);
    }
    form.pattern(budget).inspect_err(|error| problem(ui, error)).ok()
}
