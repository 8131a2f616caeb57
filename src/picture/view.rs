//! Which cells a rectangle of pixels shows.

use serde::{Deserialize, Serialize};

use super::colouring::ViewRequest;
use super::theme::Look;
use super::{hexagon, triangle};
use crate::engine::rule::Tiling;
use crate::engine::{COORDINATE_LIMIT, Point, Rect, block};

/// At this scale a screen spans the whole world.
pub(crate) const FEWEST_PIXELS_PER_CELL: f64 = 1.0 / (1u64 << 49) as f64;

/// The cells from one bold grid line to the next.
pub(crate) const BOLD_EVERY: i64 = 10;
/// The share of the view that a picture reaches beyond each of its sides.
const PICTURE_MARGIN: f64 = 0.03;

/// A place on the board, as exact far from the origin as near it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy::reflect::Reflect))]
pub(crate) struct Position {
    pub cell: Point,
    /// From the cell's top left corner, 0 to 1.
    pub fraction: [f64; 2],
}

impl Position {
    pub fn corner_of(cell: Point) -> Self {
        Self { cell, fraction: [0.0; 2] }
    }

    pub fn middle_of(rect: Rect) -> Self {
        Self { cell: rect.centre(), fraction: [rect.width(), rect.height()].map(|side| (side % 2) as f64 / 2.0) }
    }

    /// Stops at the edge of the world.
    pub fn moved(self, cells: [f64; 2]) -> Self {
        let axis = |cell: i64, by: f64| {
            (cell.saturating_add(by.floor() as i64).clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT - 1), by - by.floor())
        };
        let ((x, fraction_x), (y, fraction_y)) =
            (axis(self.cell.x, self.fraction[0] + cells[0]), axis(self.cell.y, self.fraction[1] + cells[1]));
        Self { cell: Point::new(x, y), fraction: [fraction_x, fraction_y] }
    }

    /// In cells.
    pub fn offset_to(self, other: Self) -> [f64; 2] {
        [
            (other.cell.x - self.cell.x) as f64 + other.fraction[0] - self.fraction[0],
            (other.cell.y - self.cell.y) as f64 + other.fraction[1] - self.fraction[1],
        ]
    }
}

/// Pixels here are physical ones, counted from the view's top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy::reflect::Reflect))]
pub(crate) struct View {
    pub centre: Position,
    pub pixels_per_cell: f64,
    pub size: [f64; 2],
    pub tiling: Tiling,
}

impl View {
    /// The closest view that shows all of `rect`, at a whole number of pixels a cell if it can.
    pub fn fitting(rect: Rect, size: [f64; 2], most_pixels_per_cell: f64, tiling: Tiling) -> Self {
        let lean = if tiling == Tiling::Hexagons { rect.height() as f64 / 2.0 } else { 0.0 };
        let scale = (size[0] / (rect.width().max(1) as f64 + lean))
            .min(size[1] / rect.height().max(1) as f64)
            .clamp(FEWEST_PIXELS_PER_CELL, most_pixels_per_cell);
        Self {
            centre: Position::middle_of(rect),
            pixels_per_cell: if scale >= 3.0 { scale.floor() } else { scale },
            size,
            tiling,
        }
    }

    /// How far a row lies to the left of the one above it, in cells.
    pub fn lean(&self) -> f64 {
        if self.is_hexagonal() { 0.5 } else { 0.0 }
    }

    /// The same view of square cells.
    pub fn upright(&self) -> Self {
        Self { tiling: Tiling::Squares, ..*self }
    }

    /// Of a distance.
    pub fn cells_from_pixels(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [x + self.lean() * y, y].map(|pixels| pixels / self.pixels_per_cell)
    }

    pub fn position_from_pixel(&self, pixel: [f64; 2]) -> Position {
        self.centre.moved(self.cells_from_pixels([0, 1].map(|axis| pixel[axis] - self.size[axis] / 2.0)))
    }

    pub fn cell_from_pixel(&self, pixel: [f64; 2]) -> Point {
        self.cell_and_inset(pixel).0
    }

    /// With how far the pixel is from the border of a hexagon or a triangle, in cells.
    pub fn cell_and_inset(&self, pixel: [f64; 2]) -> (Point, f64) {
        let Position { cell, fraction } = self.position_from_pixel(pixel);
        let (way, inset) = match self.tiling {
            Tiling::Squares => return (cell, 0.0),
            Tiling::Hexagons => hexagon::nearest(fraction),
            Tiling::Triangles { .. } => triangle::holding(fraction, self.tiling.points_up(cell)),
        };
        (Position::corner_of(cell).moved(way).cell, inset)
    }

    pub fn is_hexagonal(&self) -> bool {
        self.tiling == Tiling::Hexagons
    }

    /// Of the cell's top left corner.
    pub fn pixel_from_cell(&self, cell: Point) -> [f64; 2] {
        let [x, y] = self.centre.offset_to(Position::corner_of(cell));
        [0, 1].map(|axis| [x - self.lean() * y, y][axis] * self.pixels_per_cell + self.size[axis] / 2.0)
    }

    /// The cells in sight, and a margin of this share of the view on every side.
    pub fn cells(&self, margin: f64) -> Rect {
        let corner = |share: f64| self.position_from_pixel(self.size.map(|side| side * share)).cell;
        Rect::spanning(corner(-margin), corner(1.0 + margin)).grown((self.tiling != Tiling::Squares).into())
    }

    /// Of the raster whose texels are nearest to a pixel: from three quarters of one to one and a half.
    pub fn shift(&self) -> u32 {
        ((0.75 / self.pixels_per_cell).log2() - 1e-9).ceil().max(0.0) as u32
    }

    /// Like [`Self::request`], for a texture with no side longer than `most`.
    pub fn request_within(&self, look: Look, most: i64) -> ViewRequest {
        // A raster is rounded out to whole blocks.
        let (wanted, seen, most) = (self.request(look), self.cells(0.0), most - 2 * block::SIDE);
        let shift = wanted.shift.max(seen.shift_to_fit(most as u64 - 2));
        let spare = ((most << shift) - seen.width().max(seen.height())) / 2;
        ViewRequest { rect: wanted.rect.intersection(seen.grown(spare)), shift, ..wanted }
    }

    /// The picture for this view, with some to spare for panning. Its sides lie on a grid, so that a small move
    /// needs no other.
    pub fn request(&self, look: Look) -> ViewRequest {
        let (shift, unit) = (self.shift(), self.shift() + block::SHIFT);
        let squares = self.cells(PICTURE_MARGIN).grown(8).in_squares(Point::default(), unit);
        let [left, top, right, bottom] =
            [squares.left, squares.top, squares.right, squares.bottom].map(|side| side << unit);
        ViewRequest { rect: Rect { left, top, right, bottom }, shift, theme: look.theme, mode: look.colours }
    }

    /// A cell near the middle through whose top left corner bold grid lines go.
    pub fn bold_corner(&self) -> Point {
        let cell = self.centre.cell;
        cell.offset(-cell.x.rem_euclid(BOLD_EVERY), -cell.y.rem_euclid(BOLD_EVERY))
    }

    /// How strongly grid lines show: they fade in as cells grow.
    pub fn grid_strength(&self, pixels_per_point: f64) -> f32 {
        ((self.pixels_per_cell / pixels_per_point - 3.0) / 5.0).clamp(0.0, 1.0) as f32
    }

    /// Changes the scale, keeping what is under `pixel` there.
    pub fn zoom_about(&mut self, pixel: [f64; 2], pixels_per_cell: f64) {
        let share = 1.0 - self.pixels_per_cell / pixels_per_cell;
        self.centre =
            self.centre.moved(self.cells_from_pixels([0, 1].map(|axis| (pixel[axis] - self.size[axis] / 2.0) * share)));
        self.pixels_per_cell = pixels_per_cell;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_view_is_as_exact_far_away_as_at_the_origin() {
        let cells_under_a_pixel = |far: i64| {
            let mut view =
                View::fitting(Rect::at(Point::new(far, -far), 9, 9), [801.0, 600.0], 64.0, Default::default());
            let mut cells = vec![view.cell_from_pixel([700.3, 20.0])];
            for scale in [17.3, 0.001, 2.5, 64.0] {
                view.zoom_about([700.3, 20.0], scale);
                cells.push(view.cell_from_pixel([700.3, 20.0]));
            }
            cells.into_iter().map(|cell| cell.offset(-far, far)).collect::<Vec<_>>()
        };
        for far in [0, 1_000_000_000_000, 1 << 59] {
            assert_eq!(cells_under_a_pixel(far), [Point::new(9, 0); 5]);
        }
    }

    #[test]
    fn texels_are_about_a_pixel_when_zoomed_out() {
        let shift = |pixels_per_cell| {
            View { centre: Position::default(), pixels_per_cell, size: [9.0; 2], tiling: Tiling::Squares }.shift()
        };
        assert_eq!([8.0, 1.0, 0.75, 0.74, 0.3, 1.0 / 64.0].map(shift), [0, 0, 0, 1, 2, 6]);
    }

    #[test]
    fn a_picture_covers_the_screen_and_fits_its_texture() {
        let universe = crate::testing::start(&Default::default(), &Default::default());
        for (width, scale) in [(3840.0, 1.0), (3840.0, 0.76), (4096.0, 1.0), (4096.0, 0.19), (3000.0, 1e-9)] {
            let view = View {
                centre: Position::corner_of(Point::new(31, 0)),
                pixels_per_cell: scale,
                size: [width, 9.0],
                tiling: Tiling::Squares,
            };
            let request = view.request_within(Look::default(), 4096);
            let raster = crate::picture::colouring::Colourist::default().paint(&universe, request, false).raster;
            assert!(raster.width <= 4096 && raster.rect().covers(view.cells(0.0)), "{width} at {scale}");
            assert!(request.shift <= view.shift() + 1);
        }
    }
}
