//! Hexagonal cells. Each row lies half a cell further left than the one above, which brings a cell's
//! six neighbours around it. `assets/board.wgsl` does the same on the screen.

/// How much nearer to each other the rows of regular hexagons would be, squared.
const ROW_WEIGHT: f64 = 0.75;

/// From a hexagon's middle, in cells on the screen.
pub(crate) const CORNERS: [[f32; 2]; 6] =
    [[0.0, -2.0 / 3.0], [0.5, -1.0 / 3.0], [0.5, 1.0 / 3.0], [0.0, 2.0 / 3.0], [-0.5, 1.0 / 3.0], [-0.5, -1.0 / 3.0]];

/// The cell whose hexagon holds a place, and how far the place is from its border. All are in cells.
pub(super) fn nearest([x, y]: [f64; 2]) -> ([f64; 2], f64) {
    let (left, top) = ((x - 0.5).floor(), (y - 0.5).floor());
    let mut around = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|[right, down]| {
        let (across, along) = (x - left - right - 0.5, y - top - down - 0.5);
        ((across - along / 2.0).powi(2) + ROW_WEIGHT * along * along, [left + right, top + down])
    });
    around.sort_by(|a, b| a.0.total_cmp(&b.0));
    (around[0].1, (around[1].0 - around[0].0) / 2.0)
}
