//! The panel of the search.

use anyhow::Result;
use bevy::prelude::{Local, MessageWriter, Res};
use bevy_egui::egui::{self, Ui};

use super::field_guide::detail;
use super::revisiting::Revisit;
use super::search::{SearchCommand, Searcher};
use crate::analysis::objects::names::title_of;
use crate::analysis::objects::scope::check_has_objects;
use crate::app::documents::collection::Collected;
use crate::app::shell::panels::Dialog;
use crate::app::widgets::basics::{problem, section, segments};
use crate::app::widgets::list_row::{ListRow, ObjectPictures, RowPicture};
use crate::app::widgets::side_panel::SidePanel;
use crate::collection::search_tally::SearchTally;
use crate::collection::{Collection, Find};
use crate::engine::soup::random_seed;
use crate::engine::{Board, Rule, Soup, Symmetry};
use crate::plugins::LifeBoard;
use crate::search::Search;
use crate::words::{counted, grouped, sentence};

const SIDES: [(u32, &str); 5] = [(8, "8²"), (16, "16²"), (32, "32²"), (128, "128²"), (512, "512²")];

#[derive(Default)]
pub(crate) struct Form {
    side: u32,
    symmetry: Symmetry,
    rule: String,
}

impl Form {
    fn fill_in(&mut self, ui: &mut Ui) {
        section(ui, "Size and symmetry of each soup");
        segments(ui, &mut self.side, &SIDES, ui.available_width());
        segments(ui, &mut self.symmetry, &Symmetry::ALL.map(|own| (own, own.name())), ui.available_width());
        ui.horizontal(|ui| {
            let label = ui.label("Rule");
            let field = egui::TextEdit::singleline(&mut self.rule).char_limit(600).margin(egui::vec2(6.0, 4.0));
            ui.add(field.desired_width(f32::INFINITY)).labelled_by(label.id);
        });
    }

    fn search(&self) -> Result<Search> {
        let (rule, board): (Rule, _) = (self.rule.trim().parse()?, Board::INFINITE);
        check_has_objects(rule, board)?;
        let soup = Soup::new(self.side, self.side, random_seed()).with_symmetry(self.symmetry);
        Ok(Search { soup, rule: rule.without_markings(), board, generations: None })
    }
}

pub(crate) fn show(
    mut panel: SidePanel,
    (mut form, mut pictures): (Local<Form>, Local<ObjectPictures>),
    (searcher, collected, board): (Res<Searcher>, Res<Collected>, Res<LifeBoard>),
    (mut commands, mut revisits): (MessageWriter<SearchCommand>, MessageWriter<Revisit>),
) {
    panel.show(Dialog::Search, "Search soups", |ui, showing| {
        if showing.is_new && searcher.tally.is_none() {
            *form =
                Form { side: 16, symmetry: Symmetry::None, rule: board.status().rule.without_markings().to_string() };
        }
        let search = match searcher.tally.as_ref().filter(|_| searcher.is_running) {
            Some(SearchTally { search: Search { soup, rule, .. }, .. }) => {
                let symmetry = if soup.symmetry == Symmetry::None { "no" } else { soup.symmetry.name() };
                ui.label(format!("Soups of {0} × {0} cells in {rule}, with {symmetry} symmetry", soup.width));
                None
            }
            None => {
                form.fill_in(ui);
                form.search().inspect_err(|error| problem(ui, error)).ok()
            }
        };
        ui.horizontal(|ui| {
            let button = egui::Button::new(if searcher.is_running { "Stop" } else { "Start" }).selected(true);
            let is_entered = showing.is_entered && search.is_some();
            let is_possible = searcher.is_running || search.is_some();
            if ui.add_enabled(is_possible, button.min_size([72.0, 28.0].into())).clicked() || is_entered {
                commands.write(search.map_or(SearchCommand::Stop, SearchCommand::Start));
            }
            ui.weak(match searcher.soups_a_second {
                _ if !searcher.is_running => "It goes on while you play.".into(),
                rate @ ..10.0 => format!("{rate:.1} soups a second"),
                rate => format!("{} soups a second", grouped(rate.round())),
            });
        });
        if let Some(find) = searcher.tally.as_ref().and_then(|tally| best(ui, tally, &collected, &mut pictures)) {
            revisits.write(Revisit { apgcode: find.apgcode.clone(), first: find.first.clone() });
        }
    });
}

/// Returns the find that was clicked.
fn best<'a>(
    ui: &mut Ui,
    tally: &'a SearchTally,
    collection: &Collection,
    pictures: &mut ObjectPictures,
) -> Option<&'a Find> {
    section(ui, &format!("The best of {} in {}", counted(tally.kinds(), "kind"), counted(tally.soups, "soup")));
    let mut clicked = None;
    egui::ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| {
        for find @ Find { rule, apgcode, count, .. } in &tally.best {
            let row = ListRow {
                picture: RowPicture::Object(pictures.of(apgcode)),
                title: &sentence(&title_of(apgcode, *rule)),
                detail: &detail(apgcode, *rule, *count),
                is_new: collection.kind(*rule, apgcode).is_some_and(|kind| kind.is_new),
                ..ListRow::default()
            };
            if row.show(ui).clicked() {
                clicked = Some(find);
            }
        }
    });
    clicked
}
