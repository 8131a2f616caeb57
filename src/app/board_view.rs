//! Shows the latest pictures on one quad. They are anchored to the board, not to the screen, so the
//! camera moves at once even while a long step holds the grid.

use std::time::Duration;

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, Extent3d, ShaderType, TextureDimension, TextureFormat};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};

use super::Frame;
use super::camera::BoardCamera;
use super::game::Game;
use crate::engine::{Point, Raster};

const SHADER: Handle<Shader> = uuid_handle!("5b0d8f0e-6c1a-4a55-9d3e-2f7c1b9e4a10");
/// Larger than any window. The shader goes by pixel positions, so the quad need not fit.
const QUAD_SIDE: f32 = 40_000.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<BoardMaterial>::default())
        .add_systems(Startup, spawn)
        .add_systems(Update, show.in_set(Frame::Show));
}

/// See `assets/board.wgsl`.
#[derive(ShaderType, Clone, Default, PartialEq)]
struct Look {
    detail: Vec4,
    overview: Vec4,
    grid: Vec4,
    edges: Vec4,
    background: Vec4,
    outside: Vec4,
    line: Vec4,
    cell: Vec4,
    hot: Vec4,
    trail: Vec4,
}

#[derive(Asset, TypePath, AsBindGroup, Clone, PartialEq)]
struct BoardMaterial {
    #[uniform(0)]
    look: Look,
    #[texture(1)]
    #[sampler(2)]
    detail: Handle<Image>,
    #[texture(3)]
    overview: Handle<Image>,
}

impl Material2d for BoardMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

fn spawn(
    mut commands: Commands,
    mut shaders: ResMut<Assets<Shader>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<BoardMaterial>>,
) -> Result {
    shaders.insert(&SHADER, Shader::from_wgsl(include_str!("../../assets/board.wgsl"), "board.wgsl"))?;
    let blank = images.add(image_of(&Raster::default()));
    let material = materials.add(BoardMaterial { look: Look::default(), detail: blank.clone(), overview: blank });
    commands.spawn((Camera2d, Msaa::Off));
    commands.spawn((Mesh2d(meshes.add(Rectangle::from_length(QUAD_SIDE))), MeshMaterial2d(material)));
    Ok(())
}

fn image_of(raster: &Raster) -> Image {
    let size =
        Extent3d { width: raster.width.max(1) as u32, height: raster.height.max(1) as u32, depth_or_array_layers: 1 };
    let bytes = if raster.texels.is_empty() { vec![0; 2] } else { raster.texels.as_flattened().to_vec() };
    Image {
        sampler: ImageSampler::linear(),
        ..Image::new(size, TextureDimension::D2, bytes, TextureFormat::Rg8Unorm, RenderAssetUsages::RENDER_WORLD)
    }
}

fn window_pixel(camera: &BoardCamera, cell: Point) -> Vec2 {
    let pixel = camera.view.pixel_from_cell(cell);
    Vec2::new((pixel[0] + camera.corner[0]) as f32, (pixel[1] + camera.corner[1]) as f32)
}

fn show(
    mut game: Game,
    quad: Single<&MeshMaterial2d<BoardMaterial>>,
    mut materials: ResMut<Assets<BoardMaterial>>,
    mut images: ResMut<Assets<Image>>,
    mut shown: Local<[u64; 2]>,
) {
    let Some(old) = materials.get(&quad.0) else { return };
    let (camera, simulation, settings) = (&*game.camera, &*game.simulation, &game.settings.saved);
    let received = [simulation.pictures_received, simulation.overviews_received];
    // Always a new image: one that is resized in place can stay stale in its material.
    let mut image = |index: usize, raster: &Raster, old: &Handle<Image>| {
        if shown[index] == received[index] { old.clone() } else { images.add(image_of(raster)) }
    };
    let placement = |raster: &Raster| {
        window_pixel(camera, raster.corner)
            .extend((1.0 / (camera.view.pixels_per_cell * (1u64 << raster.shift) as f64)) as f32)
            .extend(0.0)
    };
    let (board, palette) = (simulation.status.board.rect(), settings.theme.palette(settings.colours));
    let [top_left, bottom_right] =
        [board.corner(), Point::new(board.right, board.bottom)].map(|cell| window_pixel(camera, cell));
    let grid_strength = if settings.shows_grid { camera.view.grid_strength(camera.pixels_per_point) } else { 0.0 };
    let colour = |rgb: [u8; 3]| (Vec3::from(rgb.map(f32::from)) / 255.0).extend(1.0);
    let new = BoardMaterial {
        detail: image(0, &simulation.picture, &old.detail),
        overview: image(1, &simulation.overview.raster, &old.overview),
        look: Look {
            detail: placement(&simulation.picture),
            overview: placement(&simulation.overview.raster),
            grid: window_pixel(camera, camera.view.centre.cell)
                .extend((1.0 / camera.view.pixels_per_cell) as f32)
                .extend(grid_strength),
            edges: Vec4::new(top_left.x, top_left.y, bottom_right.x, bottom_right.y),
            background: colour(palette.background),
            outside: colour(palette.outside),
            line: colour(palette.grid),
            cell: colour(palette.cell),
            hot: colour(palette.hot),
            trail: colour(palette.trail),
        },
    };
    *shown = received;
    if new != *old {
        materials.insert(&quad.0, new).expect("the quad keeps its material alive");
        // An asset can take a frame to reach the GPU.
        game.agenda.frame_within(Duration::from_millis(100));
    }
}
