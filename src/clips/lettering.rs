//! Draws a clip's pins and caption on a frame.

use ab_glyph::{Font, FontRef, PxScaleFont, ScaleFont, point};

use super::font;
use crate::engine::{Point, Rect};
use crate::picture::light::{Rgb, blend};
use crate::picture::photo::Photo;
use crate::picture::theme::Palette;
use crate::picture::view::View;
use crate::words::grouped;

/// In pixels, as are all lengths here.
const LETTER_HEIGHT: f32 = 17.0;
const LINE: i64 = 21;
const PADDING: i64 = 7;
/// The shades of a letter's edge. Few enough to leave a GIF's colours to the cells.
const SHADES: f32 = 6.0;

pub(super) struct Pin {
    pub cells: Rect,
    pub name: String,
}

pub(super) struct Lettering<'a> {
    photo: &'a mut Photo,
    font: PxScaleFont<&'static FontRef<'static>>,
    paper: Rgb,
    ink: Rgb,
    marker: Rgb,
    taken: Vec<Rect>,
}

impl<'a> Lettering<'a> {
    pub fn new(photo: &'a mut Photo, palette: Palette) -> Self {
        let ink = if palette.background[1] < 128 { [u8::MAX; 3] } else { [0; 3] };
        let (font, paper) = (font::get().as_scaled(LETTER_HEIGHT), blend(palette.background, ink, 0.1));
        Self { photo, font, paper, ink, marker: palette.marker, taken: Vec::new() }
    }

    pub fn draw(mut self, pins: &[Pin], caption: &str, view: &View, generation: u128) {
        let whole = self.whole();
        let lines = self.wrapped(caption, whole.width() - 2 * PADDING);
        let foot = Rect { top: whole.bottom - LINE * lines.len() as i64 - PADDING, ..whole };
        self.fill(foot, self.paper);
        for (row, line) in (0..).zip(&lines) {
            self.write(line, Point::new(PADDING, foot.top + PADDING / 2 + row * LINE));
        }
        self.taken.push(foot);
        let clock = format!("Generation {}", grouped(generation));
        self.label(&clock, self.label_at(&clock, Point::default()));
        pins.iter().for_each(|pin| self.pin(pin, view));
    }

    fn whole(&self) -> Rect {
        Rect::at(Point::default(), self.photo.size[0] as i64, self.photo.size[1] as i64)
    }

    fn pin(&mut self, Pin { cells, name }: &Pin, view: &View) {
        let corners = [cells.corner(), Point::new(cells.right, cells.bottom)].map(|corner| {
            let [x, y] = view.pixel_from_cell(corner).map(|pixel| pixel.clamp(-1e6, 1e6) as i64);
            Point::new(x, y)
        });
        let frame = Rect::around(&corners).grown(3);
        let width = self.label_at(name, Point::default()).width();
        let left = (frame.centre().x - width / 2).min(self.whole().right - width).max(0);
        let places = [frame.top - LINE - 2, frame.bottom + 2].map(|top| self.label_at(name, Point::new(left, top)));
        let is_free =
            |place: &Rect| self.whole().covers(*place) && !self.taken.iter().any(|other| other.overlaps(*place));
        if let Some(place) = places.into_iter().find(is_free).filter(|_| self.whole().contains(frame.centre())) {
            let above_caption = Rect { bottom: self.taken[0].top, ..self.whole() };
            for side in frame.around_hole(frame.grown(-1)) {
                self.fill(side.intersection(above_caption), self.marker);
            }
            self.label(name, place);
            self.taken.push(frame);
        }
    }

    fn label_at(&self, text: &str, corner: Point) -> Rect {
        Rect::at(corner, self.width_of(text) + 2 * PADDING, LINE)
    }

    fn label(&mut self, text: &str, place: Rect) {
        self.fill(place, self.paper);
        self.write(text, place.corner().offset(PADDING, 0));
        self.taken.push(place);
    }

    fn width_of(&self, text: &str) -> i64 {
        text.chars().map(|letter| self.font.h_advance(self.font.glyph_id(letter))).sum::<f32>().ceil() as i64
    }

    fn wrapped(&self, text: &str, width: i64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width_of(&format!("{line} {word}")) <= width => *line += &format!(" {word}"),
                _ => lines.push(word.into()),
            }
        }
        lines
    }

    fn pixel(&mut self, at: Point) -> Option<&mut Rgb> {
        let width = self.photo.size[0];
        self.whole().contains(at).then(|| &mut self.photo.pixels[at.y as usize * width + at.x as usize])
    }

    fn fill(&mut self, rect: Rect, colour: Rgb) {
        let (rect, width) = (rect.intersection(self.whole()), self.photo.size[0]);
        for y in (rect.top..rect.bottom).filter(|_| !rect.is_empty()) {
            self.photo.pixels[y as usize * width..][rect.left as usize..rect.right as usize].fill(colour);
        }
    }

    /// `corner` is the top left of the line.
    fn write(&mut self, text: &str, corner: Point) {
        let (font, ink) = (self.font, self.ink);
        let mut pen = point(corner.x as f32, (corner.y as f32 + 2.0 + font.ascent()).round());
        for letter in text.chars() {
            let glyph = font.glyph_id(letter).with_scale_and_position(LETTER_HEIGHT, pen);
            pen.x += font.h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let origin = Point::new(outline.px_bounds().min.x as i64, outline.px_bounds().min.y as i64);
            outline.draw(|x, y, coverage| {
                if let Some(pixel) = self.pixel(origin.offset(x.into(), y.into())) {
                    // The root makes the light font bolder.
                    *pixel = blend(*pixel, ink, (coverage.clamp(0.0, 1.0).sqrt() * SHADES).round() / SHADES);
                }
            });
        }
    }
}
