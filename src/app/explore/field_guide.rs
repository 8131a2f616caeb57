//! The collection, shown as a field guide.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::{Local, MessageWriter, Res};
use bevy_egui::egui::{self, Ui};

use super::revisiting::Revisit;
use crate::analysis::objects::names::title_of;
use crate::analysis::objects::rarity::Rarity;
use crate::app::documents::collection::{Collect, Collected};
use crate::app::documents::files::{ChooseFile, Purpose};
use crate::app::input::actions::Action;
use crate::app::shell::panels::Dialog;
use crate::app::widgets::basics::segments;
use crate::app::widgets::buttons::for_action;
use crate::app::widgets::dialog::DialogWindow;
use crate::app::widgets::list_row::{ListRow, ObjectPictures, ROW_HEIGHT, RowPicture};
use crate::collection::{Change, Collection};
use crate::engine::Rule;
use crate::plugins::LifeBoard;
use crate::words::{counted, grouped, sentence};

const MOST_MISSING: usize = 60;

#[derive(Default)]
pub(crate) struct Guide {
    rule: Rule,
    shows_missing: bool,
    /// The apgcodes, rarest first, with the edition of the collection and the rule that they are of.
    order: (Vec<String>, Option<(u64, Rule)>),
    /// By rule. They lose their mark when the dialog closes.
    shown_as_new: BTreeMap<String, BTreeSet<String>>,
    pictures: ObjectPictures,
}

/// Its rarity, where the rule has a table, and its count.
pub(super) fn detail(apgcode: &str, rule: Rule, count: u64) -> String {
    let seen = if count == 1 { "seen once".into() } else { format!("seen {} times", grouped(count)) };
    let rarity = Rarity::of(apgcode, rule).filter(|_| apgcode.starts_with('x'));
    sentence(&rarity.map_or(seen.clone(), |rarity| format!("{rarity} objects, {seen}")))
}

pub(crate) fn show(
    mut window: DialogWindow,
    mut guide: Local<Guide>,
    (collected, board): (Res<Collected>, Res<LifeBoard>),
    (mut revisits, mut changes): (MessageWriter<Revisit>, MessageWriter<Collect>),
    mut files: MessageWriter<ChooseFile>,
) {
    let mut is_open = false;
    window.show(Dialog::Collection, "Collection", 420.0, |ui, showing| {
        is_open = true;
        if showing.is_new {
            let own = board.status().rule.without_markings();
            guide.rule = if collected.kinds.contains_key(&own.to_string()) { own } else { Rule::default() };
        }
        ui.horizontal(|ui| {
            guide.choose_rule(ui, &collected);
            for (label, purpose) in [("Export…", Purpose::Collection), ("Import…", Purpose::Import)] {
                let button = ui.button(label).on_hover_text("The collection and the bookmarks, as one file");
                let button = if purpose.reads() { for_action(Action::ImportCollection, button) } else { button };
                if button.clicked() {
                    files.write(ChooseFile(purpose));
                }
            }
        });
        let sorted = Some((collected.edition, guide.rule));
        if guide.order.1 != sorted {
            let kinds = collected.rarest_first(guide.rule).into_iter();
            guide.order = (kinds.map(|(apgcode, _)| apgcode.into()).collect(), sorted);
        }
        let found = format!("Found: {}", counted(guide.order.0.len(), "kind"));
        guide.shows_missing &= guide.rule.is_conway();
        if guide.rule.is_conway() {
            segments(ui, &mut guide.shows_missing, &[(false, &found), (true, "Still missing")], ui.available_width());
        } else {
            ui.label(found);
        }
        if guide.shows_missing {
            guide.missing(ui, &collected);
        } else if let Some(revisit) = guide.found(ui, &collected, showing.takes_focus) {
            revisits.write(revisit);
            showing.is_done = true;
        }
    });
    if !is_open {
        for (rule, apgcodes) in std::mem::take(&mut guide.shown_as_new) {
            changes.write(Collect(Change::MarkSeen(rule, apgcodes)));
        }
    }
}

impl Guide {
    fn choose_rule(&mut self, ui: &mut Ui, collection: &Collection) {
        egui::ComboBox::from_id_salt("rule").selected_text(self.rule.to_string()).truncate().show_ui(ui, |ui| {
            for rule in collection.kinds.keys().filter_map(|text| text.parse::<Rule>().ok()) {
                ui.selectable_value(&mut self.rule, rule, rule.to_string());
            }
        });
    }

    /// Returns the kind that was clicked.
    fn found(&mut self, ui: &mut Ui, collection: &Collection, mut takes_focus: bool) -> Option<Revisit> {
        let (rule, apgcodes, mut clicked) = (self.rule, &self.order.0, None);
        ui.weak(match apgcodes.is_empty() {
            true => "Every kind of object that your soups make will be kept here. Let one run until it settles.",
            false => "Rarest first. Click a kind to go to where you first saw it.",
        });

        egui::ScrollArea::vertical().auto_shrink([false, true]).show_rows(
            ui,
            ROW_HEIGHT,
            apgcodes.len(),
            |ui, rows| {
                for apgcode in &apgcodes[rows] {
                    let Some(kind) = collection.kind(rule, apgcode) else { continue };
                    if kind.is_new {
                        self.shown_as_new.entry(rule.to_string()).or_default().insert(apgcode.clone());
                    }
                    let row = ListRow {
                        picture: RowPicture::Object(self.pictures.of(apgcode)),
                        title: &sentence(&title_of(apgcode, rule)),
                        detail: &detail(apgcode, rule, kind.times_seen()),
                        is_new: kind.is_new,
                        ..ListRow::default()
                    };
                    let row = row.show(ui);
                    if std::mem::take(&mut takes_focus) {
                        row.request_focus();
                    }
                    if row.clicked() {
                        clicked = Some(Revisit { apgcode: apgcode.clone(), first: kind.first.clone() });
                    }
                }
            },
        );
        clicked
    }

    fn missing(&mut self, ui: &mut Ui, collection: &Collection) {
        ui.weak("The commonest kinds that none of your soups has made yet.");
        egui::ScrollArea::vertical().id_salt("missing").auto_shrink([false, true]).show(ui, |ui| {
            for apgcode in collection.missing(self.rule).take(MOST_MISSING) {
                let rarity = Rarity::of(apgcode, self.rule).map(|rarity| format!("{rarity} objects"));
                let row = ListRow {
                    picture: RowPicture::Missing(self.pictures.of(apgcode)),
                    title: &sentence(&title_of(apgcode, self.rule)),
                    detail: &rarity.unwrap_or_default(),
                    ..ListRow::default()
                };
                row.show(ui);
            }
        });
    }
}
