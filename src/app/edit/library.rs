//! The preset library.

use std::sync::Arc;

use bevy::prelude::{Local, MessageWriter, Res};
use bevy_egui::egui::{self, Ui};

use crate::app::documents::settings::Settings;
use crate::app::play::boards::OpenBoard;
use crate::app::play::rule_gallery::{Gallery, SOUP_SIDE, Showpiece};
use crate::app::shell::notices::Notice;
use crate::app::shell::panels::Dialog;
use crate::app::widgets::basics::{first_field, section};
use crate::app::widgets::dialog::{DialogWindow, Showing};
use crate::app::widgets::thumbnail;
use crate::engine::pattern::Content;
use crate::picture::theme::Look;
use crate::picture::thumbnail::Thumbnail;
use crate::plugins::{ClockCommand, EditorCommand, LifeBoard, Speed};
use crate::presets::{CATEGORIES, PRESETS, Preset};

#[derive(Default)]
pub(crate) struct Library {
    search: String,
    category: Option<&'static str>,
    /// One for each preset.
    thumbnails: Vec<Arc<Thumbnail>>,
    gallery: Gallery,
}

const RULES: &str = "Soups";

enum Choice {
    Open(&'static Preset),
    Stamp(&'static Preset),
    Soup(Showpiece),
}

pub(crate) fn show(
    mut window: DialogWindow,
    (mut library, life, settings): (Local<Library>, Res<LifeBoard>, Res<Settings>),
    mut boards: MessageWriter<OpenBoard>,
    mut clock: MessageWriter<ClockCommand>,
    (mut editor, mut notices): (MessageWriter<EditorCommand>, MessageWriter<Notice>),
) {
    window.show(Dialog::Library, "Pattern library", 520.0, |ui, showing| {
        let Some(choice) = browse(ui, &mut library, showing, settings.look()) else { return };
        showing.is_done = true;
        match choice {
            Choice::Soup(piece) => {
                clock.write(ClockCommand::SetSpeed(Speed::Rate(30.0)));
                boards.write(OpenBoard::new(piece.soup(SOUP_SIDE), true));
            }
            Choice::Open(preset) => {
                clock.write(ClockCommand::SetSpeed(Speed::WATCHING));
                let (board, pattern) = (life.status().board, preset.on_board(life.status().board));
                if pattern.board.is_plane() && !board.is_plane() {
                    notices.write(Notice::tell(format!(
                        "It does not fit on the board {board}, so it is on the infinite plane."
                    )));
                }
                boards.write(OpenBoard::new(pattern, true));
            }
            Choice::Stamp(preset) => _ = editor.write(EditorCommand::PickUp(preset.pattern.clone().into())),
        }
    });
}

fn thumbnail_of(preset: &Preset) -> Arc<Thumbnail> {
    let Content::Cells(cells) = &preset.pattern.content else { unreachable!("presets are RLE files") };
    Thumbnail::of_whole(cells).into()
}

fn browse(ui: &mut Ui, library: &mut Library, showing: &Showing, look: Look) -> Option<Choice> {
    if library.thumbnails.is_empty() {
        library.thumbnails = PRESETS.iter().map(thumbnail_of).collect();
    }
    if showing.is_new {
        (library.search, library.category) = Default::default();
    }
    first_field(ui, &mut library.search, "Search by name, kind or discoverer", showing.takes_focus);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.selectable_value(&mut library.category, None, "All");
        for (_, category) in CATEGORIES {
            ui.selectable_value(&mut library.category, Some(category), category);
        }
        ui.selectable_value(&mut library.category, Some(RULES), RULES)
    });
    let matches = |preset: &Preset| {
        library.category.is_none_or(|category| category == preset.category) && preset.matches(&library.search)
    };
    let mut found: Vec<_> = PRESETS.iter().zip(&library.thumbnails).filter(|(preset, _)| matches(preset)).collect();
    // What Enter opens comes first: the pattern with that very name, or else one with a name that has it.
    let search = library.search.trim().to_lowercase();
    found.sort_by_cached_key(|(preset, _)| {
        let name = preset.pattern.name().unwrap_or(preset.id).to_lowercase();
        (name != search, !name.contains(&search))
    });
    let mut rules = Showpiece::matching(&search);
    rules.retain(|_| library.category.is_none_or(|category| category == RULES));
    let first = found.first().map(|&(preset, _)| Choice::Open(preset)).or(rules.first().copied().map(Choice::Soup));
    let mut chosen = first.filter(|_| showing.is_entered);
    egui::ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| {
        if found.is_empty() && rules.is_empty() {
            ui.weak("No pattern matches.");
        }
        for group in found.chunk_by(|(a, _), (b, _)| a.category == b.category) {
            section(ui, group[0].0.category);
            for &(preset, picture) in group {
                if let Some(choice) = ui.horizontal(|ui| row(ui, preset, picture)).inner {
                    chosen = Some(choice);
                }
            }
        }
        if !rules.is_empty() {
            section(ui, "Soups in other rules");
            chosen = library.gallery.show(ui, &rules, "", look).map(Choice::Soup).or(chosen.take());
        }
    });
    chosen
}

fn row(ui: &mut Ui, preset: &'static Preset, picture: &Arc<Thumbnail>) -> Option<Choice> {
    let description = &preset.pattern.description;
    thumbnail::tile(ui, picture, 60.0);
    ui.vertical(|ui| {
        ui.set_width(ui.available_width() - 80.0);
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (1.0, 0.0);
        ui.horizontal_wrapped(|ui| {
            ui.strong(preset.pattern.name().unwrap_or(preset.id));
            ui.weak(description.author.as_deref().unwrap_or(""));
        });
        for comment in &description.comments {
            // A pair such as (1, 1) stays on one line.
            let (words, pair) = comment.split_at(comment.find('(').unwrap_or(comment.len()));
            ui.add(egui::Label::new(words.to_owned() + &pair.replacen(' ', "\u{a0}", 1)).wrap());
        }
    });
    let buttons = ui.vertical(|ui| {
        [
            ("Open", "Start a new board with it, of this shape if it fits"),
            ("Stamp", "Pick it up, to place on this board"),
        ]
        .map(|(text, effect)| ui.add_sized([60.0, 24.0], egui::Button::new(text)).on_hover_text(effect).clicked())
    });
    buttons
        .inner
        .into_iter()
        .zip([Choice::Open(preset), Choice::Stamp(preset)])
        .find_map(|(is_clicked, choice)| is_clicked.then_some(choice))
}
