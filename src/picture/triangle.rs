//! Triangular cells. Each is as high as a square one and twice as wide at its base, so that a row of them, pointing up
//! and down in turn, is as long as a row of squares. `assets/board.wgsl` does the same on the screen.

/// Of one that points down, from the middle of its square, in cells on the screen.
#[cfg(feature = "bevy")]
pub(crate) const CORNERS: [[f32; 2]; 3] = [[-1.0, -0.5], [1.0, -0.5], [0.0, 0.5]];

/// For a place in a cell's square: the way to the cell whose triangle holds it, and how far it is from the border.
pub(super) fn holding([x, y]: [f64; 2], points_up: bool) -> ([f64; 2], f64) {
    let room = if points_up { y } else { 1.0 - y } - (x - 0.5).abs();
    let across = if room < 0.0 { (x - 0.5).signum() } else { 0.0 };
    ([across, 0.0], (room.abs() * std::f64::consts::FRAC_1_SQRT_2).min(y).min(1.0 - y))
}
