//! Shows the latest pictures on one quad. They are anchored to the board, not to the screen, so the
//! camera moves at once even while a long step holds the grid.

use std::time::Duration;

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, Extent3d, ShaderType, TextureDimension, TextureFormat};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};

use super::component::BoardView;
use crate::engine::rule::Tiling;
use crate::engine::{Point, Raster};
use crate::picture::colouring::Picture;
use crate::picture::light::{Rgb, light_of};
use crate::picture::theme::Rgba;
use crate::plugins::board::LifeBoard;
use crate::plugins::camera::BoardCamera;
use crate::plugins::clock::LifeClock;
use crate::plugins::schedule::{FrameWanted, Slot};

const SHADER: Handle<Shader> = uuid_handle!("5b0d8f0e-6c1a-4a55-9d3e-2f7c1b9e4a10");

pub(super) fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("../../../assets/board.wgsl"), "board.wgsl");
    app.world_mut().resource_mut::<Assets<Shader>>().insert(&SHADER, shader).expect("a UUID is always a valid id");
    app.add_plugins(Material2dPlugin::<BoardMaterial>::default())
        .add_systems(Update, (shape, show).chain().in_set(Slot::Draw));
}

/// See `assets/board.wgsl`.
#[derive(ShaderType, Clone, Default, PartialEq)]
struct Uniforms {
    size: Vec4,
    detail: Vec4,
    overview: Vec4,
    grid: Vec4,
    edges: Vec4,
    background: Vec4,
    outside: Vec4,
    line: Vec4,
    bold_line: Vec4,
}

#[derive(Asset, TypePath, AsBindGroup, Clone, PartialEq)]
struct BoardMaterial {
    #[uniform(0)]
    look: Uniforms,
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

/// Gives a new view its quad, and a changed one its size.
fn shape(
    mut commands: Commands,
    view: Single<(Entity, &BoardView, Has<MeshMaterial2d<BoardMaterial>>), Changed<BoardView>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<BoardMaterial>>,
) {
    let (entity, view, has_material) = *view;
    commands.entity(entity).insert(Mesh2d(meshes.add(Rectangle::from_size(view.size))));
    if !has_material {
        let blank = images.add(image_of(Raster::default()));
        let material = BoardMaterial { look: default(), detail: blank.clone(), overview: blank };
        commands.entity(entity).insert((MeshMaterial2d(materials.add(material)), Shown::default()));
    }
}

/// The numbers of the picture and the overview that the material holds.
#[derive(Component, Default)]
struct Shown([u64; 2]);

fn image_of(raster: Raster<Rgba>) -> Image {
    let Raster { width, height, texels, .. } = raster;
    let (width, height, texels) = if texels.is_empty() { (1, 1, vec![[0; 4]]) } else { (width, height, texels) };
    let (size, bytes) =
        (Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 }, texels.into_flattened());
    Image {
        sampler: ImageSampler::linear(),
        ..Image::new(size, TextureDimension::D2, bytes, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD)
    }
}

fn show(
    quad: Single<(&BoardView, &MeshMaterial2d<BoardMaterial>, &mut Shown)>,
    mut board: ResMut<LifeBoard>,
    (camera, clock): (Res<BoardCamera>, Option<Res<LifeClock>>),
    mut materials: ResMut<Assets<BoardMaterial>>,
    mut images: ResMut<Assets<Image>>,
    mut frames: MessageWriter<FrameWanted>,
) {
    let (BoardView { look, .. }, material, mut shown) = quad.into_inner();
    let Some(old) = materials.get(material) else { return };
    let received = [board.picture().number, board.overview().number];
    // Always a new image: one that is resized in place can stay stale in its material.
    let detail =
        if shown.0[0] == received[0] { old.detail.clone() } else { images.add(image_of(board.take_colours())) };
    let (view, picture, overview) = (camera.view(), board.picture(), board.overview());
    let coarse = &overview.value.picture.raster;
    let coarse = if shown.0[1] == received[1] { old.overview.clone() } else { images.add(image_of(coarse.clone())) };
    let pixel = |cell: Point| Vec2::from(view.upright().pixel_from_cell(cell).map(|pixels| pixels as f32));
    let placement = |Picture { raster, exposure, .. }: &Picture| {
        let texels_per_pixel = 1.0 / (view.pixels_per_cell * (1u64 << raster.shift) as f64);
        let strength = exposure.map_or(1.0, |exposure| exposure.strength(view.pixels_per_cell));
        pixel(raster.corner).extend(texels_per_pixel as f32).extend(strength)
    };
    let (edges, palette) = (board.status().board.rect(), look.palette());
    let [top_left, bottom_right] = [edges.corner(), Point::new(edges.right, edges.bottom)].map(pixel);
    let grid_strength = if look.shows_grid { view.grid_strength(camera.pixels_per_point()) } else { 0.0 };
    let colour = |rgb: Rgb| Vec3::from(light_of(rgb)).extend(1.0);
    let triangles = match view.tiling {
        Tiling::Triangles { .. } => 1.0 + f32::from(u8::from(view.tiling.points_up(view.bold_corner()))),
        _ => 0.0,
    };
    let new = BoardMaterial {
        detail,
        overview: coarse,
        look: Uniforms {
            size: Vec4::new(view.size[0] as f32, view.size[1] as f32, view.lean() as f32, triangles),
            detail: placement(&picture.value),
            overview: placement(&overview.value.picture),
            grid: pixel(view.bold_corner()).extend((1.0 / view.pixels_per_cell) as f32).extend(grid_strength),
            edges: Vec4::new(top_left.x, top_left.y, bottom_right.x, bottom_right.y),
            background: colour(palette.background),
            outside: colour(palette.outside),
            line: colour(palette.grid),
            bold_line: colour(palette.bold_grid),
        },
    };
    shown.0 = received;
    if new != *old {
        materials.insert(material, new).expect("the quad keeps its material alive");
        // An asset can take a frame to reach the GPU. While the clock runs, that frame comes anyway.
        if !clock.is_some_and(|clock| clock.is_running()) {
            frames.write(FrameWanted(Duration::from_millis(100)));
        }
    }
}
