//! The component that a game puts where the board is to be.

use bevy::prelude::*;

use crate::picture::theme::Look;

/// Makes its entity a rectangle in the world that shows the board. Spawn at most one:
/// a second is reported to the app's error handler, which by default panics.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub struct BoardView {
    /// In the entity's own units, which are the [camera's](crate::plugins::BoardCamera) points.
    pub size: Vec2,
    /// The physical pixels to a unit. With a plain `Camera2d`, the window's scale factor is sharpest.
    pub pixels_per_unit: f32,
    /// The colours and the grid.
    pub look: Look,
}

impl BoardView {
    /// In the default look, at a pixel a unit.
    pub fn new(size: Vec2) -> Self {
        Self { size, pixels_per_unit: 1.0, look: Look::default() }
    }

    /// The point of the view that is at a position in the world, if any is.
    pub fn point_from_world(&self, transform: &GlobalTransform, world: Vec2) -> Option<Vec2> {
        let point = self.unbounded_point(transform, world);
        (point.cmpge(Vec2::ZERO).all() && point.cmplt(self.size).all()).then_some(point)
    }

    /// The same, where it may lie beyond the view's edges.
    pub(in crate::plugins) fn unbounded_point(&self, transform: &GlobalTransform, world: Vec2) -> Vec2 {
        let local = transform.affine().inverse().transform_point3(world.extend(transform.translation().z));
        Vec2::new(local.x, -local.y) + self.size / 2.0
    }

    pub(super) fn pixels(&self) -> UVec2 {
        (self.size * self.pixels_per_unit).round().as_uvec2()
    }
}
