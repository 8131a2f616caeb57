//! The rows of the built-in patterns.

use std::sync::{Arc, LazyLock};

use bevy_egui::egui::{self, Ui};

use super::row;
use crate::app::widgets::basics::section;
use crate::app::widgets::thumbnail;
use crate::engine::pattern::Content;
use crate::picture::thumbnail::Thumbnail;
use crate::presets::{PRESETS, Preset};

/// One for each preset.
static THUMBNAILS: LazyLock<Vec<Arc<Thumbnail>>> = LazyLock::new(|| {
    let of = |preset: &Preset| {
        let Content::Cells(cells) = &preset.pattern.content else { unreachable!("presets are RLE files") };
        Thumbnail::of_whole(cells).into()
    };
    PRESETS.iter().map(of).collect()
});

pub(super) type Found = (&'static Preset, &'static Arc<Thumbnail>);

pub(super) enum PresetChoice {
    Open(&'static Preset),
    Stamp(&'static Preset),
}

/// What Enter opens comes first: the pattern with that very name, or else one with a name that has it.
pub(super) fn matching(search: &str, category: Option<&str>) -> Vec<Found> {
    let matches = |preset: &Preset| category.is_none_or(|own| own == preset.category) && preset.matches(search);
    let mut found: Vec<Found> = PRESETS.iter().zip(&*THUMBNAILS).filter(|(preset, _)| matches(preset)).collect();
    found.sort_by_cached_key(|(preset, _)| {
        let name = preset.pattern.name().unwrap_or(preset.id).to_lowercase();
        (name != search, !name.contains(search))
    });
    found
}

pub(super) fn show(ui: &mut Ui, found: &[Found]) -> Option<PresetChoice> {
    let mut chosen = None;
    for group in found.chunk_by(|(a, _), (b, _)| a.category == b.category) {
        section(ui, group[0].0.category);
        for &(preset, picture) in group {
            chosen = ui.horizontal(|ui| one_row(ui, preset, picture)).inner.or(chosen);
        }
    }
    chosen
}

fn one_row(ui: &mut Ui, preset: &'static Preset, picture: &Arc<Thumbnail>) -> Option<PresetChoice> {
    let description = &preset.pattern.description;
    thumbnail::tile(ui, picture, row::HEIGHT);
    ui.vertical(|ui| {
        ui.set_width(row::text_width(ui));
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
    let open = ("Open", "Start a new board with it, of this shape if it fits", PresetChoice::Open(preset));
    row::buttons(ui, [open, ("Stamp", "Pick it up, to place on this board", PresetChoice::Stamp(preset))])
}
