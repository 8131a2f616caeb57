//! Shows the board on a rectangle of the game's world.

mod component;
mod material;

use bevy::prelude::*;
use bevy::render::RenderPlugin;

pub use self::component::BoardView;
use super::board::LifeBoard;
use super::camera::{BoardCamera, CameraCommand};
use super::schedule::Slot;
use crate::picture::colouring::ViewRequest;
use crate::picture::view::PICTURE_MARGIN;
use crate::session::protocol::Setting;

/// What every GPU can take: on the web, that includes old phones.
const LONGEST_TEXTURE_SIDE: i64 = if cfg!(target_family = "wasm") { 4096 } else { 8192 };

/// Draws the entity that has a [`BoardView`]. In an app without a renderer it draws nothing.
pub struct ViewPlugin;

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Update, (measure.in_set(Slot::Measure), request_picture.in_set(Slot::Request)));
        if app.is_plugin_added::<RenderPlugin>() {
            app.add_plugins(material::plugin);
        }
    }
}

fn measure(view: Single<&BoardView, Changed<BoardView>>, mut commands: MessageWriter<CameraCommand>) {
    commands.write(CameraCommand::Resize(view.pixels(), view.pixels_per_unit));
}

fn request_picture(
    quad: Single<&BoardView>,
    camera: Res<BoardCamera>,
    mut board: ResMut<LifeBoard>,
    mut requested: Local<Option<ViewRequest>>,
) {
    let view = camera.view();
    let wanted = view.request_within(quad.look, LONGEST_TEXTURE_SIDE);
    let will_do = |old: ViewRequest| {
        ViewRequest { rect: wanted.rect, ..old } == wanted
            && old.rect.covers(view.cells(PICTURE_MARGIN / 3.0).intersection(wanted.rect))
            && old.rect.area() < wanted.rect.area() * 3 / 2
    };
    if !requested.is_some_and(will_do) {
        board.adjust(Setting::View(*requested.insert(wanted)));
    }
}
