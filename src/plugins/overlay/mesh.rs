//! Draws the overlay with meshes that are children of the view.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::image::ImageSampler;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite_render::AlphaMode2d;

use super::shape::{Overlay, Paint, Shape};
use super::shapes::corners_of;
use crate::picture::thumbnail::Thumbnail;
use crate::plugins::schedule::Slot;
use crate::plugins::view::BoardView;

/// How far each layer is in front of the one before. A game's own sprites at the next whole z stay on top.
const LAYER_DISTANCE: f32 = 0.01;

/// Draws the [`Overlay`] on the view. In an app without a renderer it draws nothing.
pub struct DrawOverlayPlugin;

impl Plugin for DrawOverlayPlugin {
    fn build(&self, app: &mut App) {
        let systems = (add_layers, draw).chain().run_if(resource_exists::<Assets<ColorMaterial>>);
        app.add_systems(Update, systems.run_if(resource_exists::<Overlay>).in_set(Slot::DrawOverlay));
    }
}

/// A mesh has one texture, so the picture has a layer of its own.
#[derive(Component)]
enum Layer {
    Plain,
    /// With the thumbnail that is its texture.
    Picture(Option<Arc<Thumbnail>>),
}

fn add_layers(
    mut commands: Commands,
    view: Single<(Entity, Option<&RenderLayers>), Added<BoardView>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let (view, render_layers) = *view;
    for (layer, depth) in [(Layer::Plain, 1.0), (Layer::Picture(None), 2.0)] {
        let material = materials.add(ColorMaterial { alpha_mode: AlphaMode2d::Blend, ..default() });
        let place = (ChildOf(view), Transform::from_xyz(0.0, 0.0, depth * LAYER_DISTANCE), Visibility::Inherited);
        commands.spawn((
            layer,
            place,
            MeshMaterial2d(material),
            NoFrustumCulling,
            render_layers.cloned().unwrap_or_default(),
        ));
    }
}

fn draw(
    mut commands: Commands,
    (overlay, view): (Res<Overlay>, Single<Ref<BoardView>>),
    mut layers: Query<(Entity, &mut Layer, &MeshMaterial2d<ColorMaterial>)>,
    (mut meshes, mut images): (ResMut<Assets<Mesh>>, ResMut<Assets<Image>>),
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    if !overlay.is_changed() && !view.is_changed() {
        return;
    }
    let (plain, picture) = tessellate(&overlay, view.size);
    for (entity, mut layer, material) in &mut layers {
        let triangles = match (&mut *layer, &picture) {
            (Layer::Plain, _) => Some(&plain),
            (Layer::Picture(shown), Some((thumbnail, triangles))) => {
                if shown.replace(thumbnail.clone()).is_none_or(|old| !Arc::ptr_eq(&old, thumbnail))
                    && let Some(mut material) = materials.get_mut(material)
                {
                    material.texture = Some(images.add(image_of(thumbnail)));
                }
                Some(triangles)
            }
            (Layer::Picture(_), None) => None,
        };
        match triangles.filter(|triangles| !triangles.indices.is_empty()) {
            Some(triangles) => {
                commands.entity(entity).insert((Mesh2d(meshes.add(triangles.mesh())), Visibility::Inherited))
            }
            None => commands.entity(entity).insert(Visibility::Hidden),
        };
    }
}

fn image_of(thumbnail: &Thumbnail) -> Image {
    let size = Extent3d { width: thumbnail.size[0] as u32, height: thumbnail.size[1] as u32, depth_or_array_layers: 1 };
    let bytes = thumbnail.opacities.iter().flat_map(|&opacity| [u8::MAX, u8::MAX, u8::MAX, opacity]).collect();
    let image =
        Image::new(size, TextureDimension::D2, bytes, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
    Image { sampler: ImageSampler::nearest(), ..image }
}

/// The plain shapes, and the last picture. There are two only if a stamp is picked up during a drag.
fn tessellate(overlay: &Overlay, view_size: Vec2) -> (Triangles, Option<(Arc<Thumbnail>, Triangles)>) {
    let (mut plain, mut picture) = (Triangles::within(view_size), None);
    for shape in overlay.edits.iter().chain(&overlay.tool) {
        match shape {
            Shape::Rectangle(rect, paint) => plain.paint(&corners_of(*rect), *paint),
            Shape::Polygon(corners, paint) => plain.paint(corners, *paint),
            Shape::Line(ends, width, colour) => plain.line(*ends, *width, *colour),
            Shape::Picture(thumbnail, corners, colour) => {
                let used = corners_of(Rect { min: Vec2::ZERO, max: thumbnail.used.into() });
                let mut triangles = Triangles::within(view_size);
                triangles.fill(
                    corners.iter().zip(used).map(|(at, uv)| Vec4::new(at.x, at.y, uv.x, uv.y)).collect(),
                    *colour,
                );
                picture = Some((thumbnail.clone(), triangles));
            }
        }
    }
    (plain, picture)
}

/// A point of the view in `x` and `y`, and of the texture in `z` and `w`.
type Vertex = Vec4;

#[derive(Default)]
struct Triangles {
    view_size: Vec2,
    vertices: Vec<Vertex>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Triangles {
    fn within(view_size: Vec2) -> Self {
        Self { view_size, ..default() }
    }

    fn paint(&mut self, corners: &[Vec2], paint: Paint) {
        match paint {
            Paint::Fill(colour) => self.fill(corners.iter().map(|at| at.extend(0.0).extend(0.0)).collect(), colour),
            Paint::Outline(width, colour) => {
                for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    self.line([from, to], width, colour);
                }
            }
        }
    }

    fn line(&mut self, [from, to]: [Vec2; 2], width: f32, colour: Srgba) {
        let along = (to - from).normalize_or_zero() * width / 2.0;
        let (from, to, across) = (from - along, to + along, along.perp());
        self.paint(&[from - across, to - across, to + across, from + across], Paint::Fill(colour));
    }

    fn fill(&mut self, mut polygon: Vec<Vertex>, colour: Srgba) {
        for axis in 0..2 {
            polygon = clipped(&polygon, |vertex| vertex[axis]);
            polygon = clipped(&polygon, |vertex| self.view_size[axis] - vertex[axis]);
        }
        let first = self.vertices.len() as u32;
        self.indices.extend((2..polygon.len() as u32).flat_map(|last| [first, first + last - 1, first + last]));
        self.vertices.extend(polygon);
        self.colours.resize(self.vertices.len(), LinearRgba::from(colour).to_f32_array());
    }

    fn mesh(&self) -> Mesh {
        let middle = self.view_size / 2.0;
        let positions: Vec<_> = self.vertices.iter().map(|at| [at.x - middle.x, middle.y - at.y, 0.0]).collect();
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, Vec::from_iter(self.vertices.iter().map(|at| at.zw())))
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours.clone())
            .with_inserted_indices(Indices::U32(self.indices.clone()))
    }
}

/// The part of a convex polygon where `depth` is not negative.
fn clipped(polygon: &[Vertex], depth: impl Fn(Vertex) -> f32) -> Vec<Vertex> {
    let mut inside = Vec::with_capacity(polygon.len() + 1);
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        if depth(from) >= 0.0 {
            inside.push(from);
        }
        if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
            inside.push(from.lerp(to, depth(from) / (depth(from) - depth(to))));
        }
    }
    inside
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_end_at_the_edges_of_the_view() {
        let area_of = |rect| {
            let overlay = Overlay { edits: vec![Shape::Rectangle(rect, Paint::Fill(Srgba::RED))], ..default() };
            let (triangles, _) = tessellate(&overlay, Vec2::new(100.0, 50.0));
            let corner = |index: u32| triangles.vertices[index as usize].xy();
            let area = |ids: &[u32]| (corner(ids[1]) - corner(ids[0])).perp_dot(corner(ids[2]) - corner(ids[0])) / 2.0;
            triangles.indices.chunks(3).map(area).sum::<f32>().round()
        };
        assert_eq!(area_of(Rect::new(10.0, 10.0, 20.0, 30.0)), 200.0);
        assert_eq!(area_of(Rect::new(-10.0, 40.0, 20.0, 90.0)), 200.0);
        assert_eq!(area_of(Rect::new(-900.0, -900.0, 900.0, 900.0)), 5000.0);
        assert_eq!(area_of(Rect::new(101.0, 0.0, 120.0, 30.0)), 0.0);
    }
}
