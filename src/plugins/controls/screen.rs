//! What the controls need to know of a game's window.

use bevy::prelude::Vec2;

/// Where the board is in the window, and what covers it. A *position* is in the window's logical pixels, as in
/// Bevy's own events.
pub trait Screen {
    /// The [camera's](crate::plugins::BoardCamera) point at a position, which may lie beyond the view's edges.
    fn point_at(&self, position: Vec2) -> Vec2;

    /// Whether the board can be seen there. Only there can a drag, a pinch or a turn of the wheel begin.
    fn is_over_board(&self, position: Vec2) -> bool;

    /// The window's physical pixels to a logical one.
    fn scale_factor(&self) -> f32;

    /// Whether something on the board takes a left click there, but lets panning and zooming through.
    fn is_over_label(&self, _position: Vec2) -> bool {
        false
    }

    /// False while a press has another job, such as closing a menu.
    fn takes_presses(&self) -> bool {
        true
    }

    /// False while a left click on the board is the game's own. [`PointerControls::read`](super::PointerControls::read)
    /// then tells of it.
    fn uses_tools(&self) -> bool {
        true
    }
}
