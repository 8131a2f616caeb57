//! Rules with many states or a long range, each on a small soup that runs while it is in sight.

use bevy_egui::egui::{self, ColorImage, TextureHandle, TextureOptions, Ui};

use crate::app::widgets::basics::named;
use crate::app::widgets::style::colour;
use crate::engine::rule::names::SHOWPIECES;
use crate::engine::soup::random_seed;
use crate::engine::{Board, Config, Control, Pattern, Soup, Universe};
use crate::picture::theme::Look;

/// Of the soup that a click opens.
pub(crate) const SOUP_SIDE: u32 = 512;
const TILE: f32 = 96.0;
const SECONDS_PER_STEP: f64 = 0.1;
const LIFETIME: u128 = 150;

#[derive(Clone, Copy)]
pub(crate) struct Showpiece(usize);

impl Showpiece {
    pub fn notation(self) -> &'static str {
        SHOWPIECES[self.0].1
    }

    /// A soup that suits it, on a torus.
    pub fn soup(self, side: u32) -> Pattern {
        let soup = Soup::new(side, side, random_seed()).with_density(SHOWPIECES[self.0].3);
        let rule = self.notation().parse().expect("the showpieces are valid rules");
        Pattern::from(soup).with_rule(rule).with_board(Board::torus(side, side))
    }

    /// Those with every word of `search` in their name or description.
    pub fn matching(search: &str) -> Vec<Self> {
        let has_words =
            |text: String| search.to_lowercase().split_whitespace().all(|word| text.to_lowercase().contains(word));
        let matches = |&index: &usize| has_words(format!("rules {} {}", SHOWPIECES[index].0, SHOWPIECES[index].2));
        (0..SHOWPIECES.len()).filter(matches).map(Self).collect()
    }
}

struct Running {
    universe: Universe,
    texture: TextureHandle,
    due: f64,
}

impl Running {
    fn is_over(&mut self) -> bool {
        self.universe.generation() > LIFETIME || self.universe.population() == 0
    }
}

#[derive(Default)]
pub(crate) struct Gallery([Option<Running>; SHOWPIECES.len()]);

impl Gallery {
    /// Returns the one that was clicked.
    pub fn show(&mut self, ui: &mut Ui, pieces: &[Showpiece], chosen: &str, look: Look) -> Option<Showpiece> {
        let across = ((ui.available_width() + 4.0) / (TILE + 8.0)).max(1.0) as usize;
        let mut clicked = None;
        for row in pieces.chunks(across) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                clicked = row
                    .iter()
                    .filter(|&&piece| self.tile(ui, piece, chosen, look))
                    .fold(clicked, |_, &piece| Some(piece));
            });
        }
        clicked
    }

    fn tile(&mut self, ui: &mut Ui, piece: Showpiece, chosen: &str, look: Look) -> bool {
        let (name, notation, words, _) = SHOWPIECES[piece.0];
        let button = egui::Button::selectable(chosen == notation, "").min_size(egui::vec2(TILE + 4.0, TILE + 22.0));
        let response = named(ui.add(button), name).on_hover_text(format!("{notation}\n{words}"));
        let picture = egui::Rect::from_min_size(response.rect.min + egui::Vec2::splat(2.0), egui::Vec2::splat(TILE));
        if ui.is_rect_visible(response.rect)
            && let Some(texture) = self.step(ui, piece, look)
        {
            ui.painter().image(
                texture,
                picture,
                egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)),
                egui::Color32::WHITE,
            );
            let (font, ink) = (egui::FontId::proportional(12.0), ui.visuals().text_color());
            ui.painter().text(
                picture.center_bottom() + egui::vec2(0.0, 3.0),
                egui::Align2::CENTER_TOP,
                name,
                font,
                ink,
            );
            ui.request_repaint_after_secs(SECONDS_PER_STEP as f32);
        }
        response.clicked()
    }

    fn step(&mut self, ui: &Ui, piece: Showpiece, look: Look) -> Option<egui::TextureId> {
        let (now, slot, control) = (ui.input(|input| input.time), &mut self.0[piece.0], Control::new());
        if slot.as_mut().is_none_or(Running::is_over) {
            let side = if piece.notation().starts_with('R') { 96 } else { 48 };
            let universe = Universe::new(&piece.soup(side), &Config::default().with_threads(1), &control).ok()?;
            *slot = Some(Running {
                universe,
                texture: ui.load_texture("rule", ColorImage::example(), TextureOptions::NEAREST),
                due: now,
            });
        }
        let Running { universe, texture, due } = slot.as_mut()?;
        if now >= *due {
            *due = now + 0.9 * SECONDS_PER_STEP;
            universe.advance(1, &control).ok()?;
            let (board, look) = (universe.board(), Look { shows_grid: false, ..look });
            let pixels = universe.render(board.rect(), [board.width; 2], look).ok()?;
            texture.set(
                ColorImage::new([board.width as usize; 2], pixels.into_iter().map(colour).collect()),
                TextureOptions::NEAREST,
            );
        }
        Some(texture.id())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_showpiece_has_cells_after_a_hundred_generations() {
        for (name, notation, _, density) in SHOWPIECES {
            let soup = Pattern::from(Soup::new(96, 96, 1).with_density(density));
            let soup = soup.with_rule(notation.parse().unwrap()).with_board(Board::torus(96, 96));
            let mut universe = Universe::new(&soup, &Config::default(), &Control::new()).unwrap();
            universe.advance(100, &Control::new()).unwrap();
            assert!(universe.population() > 0, "{name}");
        }
    }
}
