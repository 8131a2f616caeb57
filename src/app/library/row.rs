//! A row for a pattern of the player's own, and the search among such patterns.

use bevy_egui::egui::{self, Ui};

use crate::app::widgets::thumbnail;
use crate::jobs::browse::Summary;
use crate::words::{counted, sentence};

pub(super) const HEIGHT: f32 = 60.0;
const BUTTON: [f32; 2] = [68.0, 24.0];

/// In lower case.
pub(super) fn searched_text(title: &str, summary: Option<&Summary>) -> String {
    let words =
        summary.into_iter().flat_map(|own| own.name.iter().chain(&own.author).chain([&own.comments, &own.rule]));
    words.map(String::as_str).chain([title]).collect::<Vec<_>>().join(" ").to_lowercase()
}

/// `search` is in lower case.
pub(super) fn has_every_word(text: &str, search: &str) -> bool {
    search.split_whitespace().all(|word| text.contains(word))
}

/// Each button has its text, what it does, and its value. Returns the value of the one that was clicked.
pub(super) fn buttons<T>(ui: &mut Ui, buttons: [(&str, &str, T); 2]) -> Option<T> {
    let mut chosen = None;
    ui.vertical(|ui| {
        for (text, effect, value) in buttons {
            let button = ui.add_sized(BUTTON, egui::Button::new(text)).on_hover_text(effect);
            if button.gained_focus() {
                button.scroll_to_me(None);
            }
            if button.clicked() {
                chosen = Some(value);
            }
        }
    });
    chosen
}

/// What leaves room for the [`buttons`].
pub(super) fn text_width(ui: &Ui) -> f32 {
    ui.available_width() - BUTTON[0] - 20.0
}

/// Without a summary, it has why there is none.
pub(super) fn show<T>(
    ui: &mut Ui,
    title: &str,
    summary: Result<&Summary, &str>,
    choices: [(&str, &str, T); 2],
) -> Option<T> {
    let content = |ui: &mut Ui| {
        match summary {
            Ok(summary) => thumbnail::tile(ui, &summary.thumbnail, HEIGHT),
            Err(_) => _ = ui.allocate_space(egui::Vec2::splat(HEIGHT)),
        }
        ui.vertical(|ui| {
            ui.set_width(text_width(ui));
            (ui.spacing_mut().item_spacing.y, ui.style_mut().wrap_mode) = (2.0, Some(egui::TextWrapMode::Truncate));
            ui.strong(title);
            match summary {
                Ok(Summary { name, author, comments, rule, population, .. }) => {
                    let facts = [counted(population, "cell"), rule.clone()];
                    let words = name.iter().filter(|name| *name != title).chain(author).chain(&facts);
                    ui.label(words.map(String::as_str).collect::<Vec<_>>().join(", "));
                    ui.weak(comments.chars().take(300).collect::<String>());
                }
                Err(cause) => _ = ui.weak(sentence(cause)),
            }
        });
        buttons(ui, choices)
    };
    ui.horizontal(content).inner
}

/// A long list of rows, of which only those in sight are laid out.
pub(super) fn only_in_sight(ui: &mut Ui, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    let (pitch, top, window) = (HEIGHT + ui.spacing().item_spacing.y, ui.cursor().top(), ui.clip_rect());
    // One more on each side lets the keyboard go on to a row that is out of sight.
    let [first, end] =
        [window.top() - pitch, window.bottom() + 2.0 * pitch].map(|y| (((y - top) / pitch) as usize).min(count));
    ui.add_space(first as f32 * pitch);
    for index in first..end {
        ui.scope_builder(egui::UiBuilder::new().id(ui.id().with(index)), |ui| row(ui, index));
    }
    ui.add_space((count - end) as f32 * pitch);
}
