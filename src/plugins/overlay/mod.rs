//! What is drawn over the board: fresh edits, the board's edge, the selection, the stamp and the brush.

mod mesh;
mod shape;
mod shapes;

use bevy::prelude::*;
use bevy::window::SystemCursorIcon;

pub use self::mesh::DrawOverlayPlugin;
pub use self::shape::{Overlay, Paint, Shape};
use self::shapes::Shapes;
use super::board::LifeBoard;
use super::camera::BoardCamera;
use super::editor::Editor;
use super::schedule::Slot;
use super::view::BoardView;

/// Adds [`Overlay`], which stays empty without the editor or a view.
pub struct OverlayPlugin;

impl Plugin for OverlayPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Overlay>().add_systems(Update, make.in_set(Slot::Overlay));
    }
}

fn make(
    mut overlay: ResMut<Overlay>,
    (board, view): (Res<LifeBoard>, Option<Single<&BoardView>>),
    (camera, editor): (If<Res<BoardCamera>>, If<Res<Editor>>),
) {
    let Some(view) = view else {
        overlay.set_if_neq(Overlay::default());
        return;
    };
    let (mut edits, mut tool) = (Shapes::new(&camera, &view), Shapes::new(&camera, &view));
    edits.edge(board.status().board);
    edits.fresh_edits(&editor, board.status().rule);
    edits.selection(&editor, board.status().board);
    let cursor = editor.aim().map_or(SystemCursorIcon::Default, |cell| tool.tool(cell, &editor));
    overlay.set_if_neq(Overlay { edits: edits.into_list(), tool: tool.into_list(), cursor });
}
