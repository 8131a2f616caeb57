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
use crate::session::protocol::Setting;

/// What every GPU can take: on the web, that includes old phones.
const LONGEST_TEXTURE_SIDE: i64 = if cfg!(target_family = "wasm") { 4096 } else { 8192 };

/// Draws the entity that has a [`BoardView`]. In an app without a renderer it draws nothing.
///
/// An app that gets its renderer after this plugin panics as it starts.
pub struct ViewPlugin;

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<BoardView>().add_systems(
            Update,
            ((refuse_a_second_view, measure).in_set(Slot::Measure), request_picture.in_set(Slot::Request)),
        );
        if app.is_plugin_added::<RenderPlugin>() {
            app.add_plugins(material::plugin).insert_resource(IsDrawn);
        }
    }

    fn finish(&self, app: &mut App) {
        assert!(
            !app.is_plugin_added::<RenderPlugin>() || app.world().contains_resource::<IsDrawn>(),
            "add LifePlugins after Bevy's own plugins, or the board cannot be drawn"
        );
    }
}

#[derive(Resource)]
struct IsDrawn;

fn refuse_a_second_view(views: Query<(), With<BoardView>>) -> Result {
    match views.count() {
        0 | 1 => Ok(()),
        count => Err(format!("the board has one camera, so there can be only one BoardView, not {count}").into()),
    }
}

fn measure(view: Single<&BoardView, Changed<BoardView>>, mut commands: MessageWriter<CameraCommand>) {
    commands.write(CameraCommand::Resize(view.pixels(), view.pixels_per_unit));
}

fn request_picture(
    quad: Single<Ref<BoardView>>,
    camera: Res<BoardCamera>,
    mut board: ResMut<LifeBoard>,
    mut requested: Local<Option<ViewRequest>>,
) {
    let wanted = camera.view().request_within(quad.look, LONGEST_TEXTURE_SIDE);
    // A view takes the colours out of the picture that it shows, so a new view needs a new picture.
    if quad.is_added() || *requested != Some(wanted) {
        board.adjust(Setting::View(*requested.insert(wanted)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plugins::LifePlugins;

    fn app_with_a_view() -> (App, Entity) {
        let mut app = App::new();
        let view =
            app.add_plugins((MinimalPlugins, LifePlugins)).world_mut().spawn(BoardView::new(Vec2::splat(99.0))).id();
        (app, view)
    }

    fn pictures_once_at_rest(app: &mut App) -> u64 {
        for _ in 0..20 {
            app.update();
        }
        app.world().resource::<LifeBoard>().picture().number
    }

    #[test]
    fn a_respawned_view_gets_a_new_picture_of_a_paused_board() {
        let (mut app, view) = app_with_a_view();
        let before = pictures_once_at_rest(&mut app);
        assert_eq!(pictures_once_at_rest(&mut app), before);
        app.world_mut().despawn(view);
        app.world_mut().spawn(BoardView::new(Vec2::splat(99.0)));
        assert!(pictures_once_at_rest(&mut app) > before);
    }

    #[test]
    #[should_panic = "only one BoardView, not 2"]
    fn a_second_view_is_an_error() {
        let (mut app, _) = app_with_a_view();
        app.world_mut().spawn(BoardView::new(Vec2::ONE));
        app.update();
    }

    #[test]
    #[should_panic = "after Bevy's own plugins"]
    fn the_plugins_must_come_after_the_renderer() {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, AssetPlugin::default(), LifePlugins));
        let without_a_gpu = bevy::render::settings::WgpuSettings { backends: None, ..default() };
        app.add_plugins(RenderPlugin { render_creation: without_a_gpu.into(), ..default() }).finish();
    }
}
