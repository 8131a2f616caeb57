//! The overlay as plain data, which any renderer can draw.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::SystemCursorIcon;

use crate::picture::thumbnail::Thumbnail;

/// What belongs on top of the cells in this frame. Draw the shapes in their order, and clip them to the view.
///
/// [`DrawOverlayPlugin`](crate::plugins::DrawOverlayPlugin) does so, unless you disable it to draw them yourself.
#[derive(Resource, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Overlay {
    /// The board's edge, the edits that have just been made, and the selection.
    pub edits: Vec<Shape>,
    /// What a press would do: the brush or the stamp.
    pub tool: Vec<Shape>,
    /// The mouse pointer that suits the tool. Setting it is up to the game.
    pub cursor: SystemCursorIcon,
}

/// Positions and widths are in the [camera's](crate::plugins::BoardCamera) points.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// An upright one.
    Rectangle(Rect, Paint),
    /// A convex one.
    Polygon(Vec<Vec2>, Paint),
    /// With its ends, its width and its colour.
    Line([Vec2; 2], f32, Srgba),
    /// A picture in one colour. Its corners go clockwise from the top left.
    Picture(Arc<Thumbnail>, [Vec2; 4], Srgba),
}

/// How a rectangle or a polygon is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// Its inside.
    Fill(Srgba),
    /// A line of this width around it.
    Outline(f32, Srgba),
}
