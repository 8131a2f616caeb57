//! What a saved picture or GIF shows, and its preview.

use std::sync::Arc;

use bevy::prelude::*;

use super::settings::Settings;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::shell::panels::{Dialog, Panels};
use crate::engine::Rect;
use crate::picture::export::Film;
use crate::picture::photo::Photo;
use crate::picture::shot::Shot;
use crate::picture::view::View;
use crate::plugins::question::OpenQuestion;
use crate::plugins::{BoardCamera, ClockCommand, Editor, FrameWanted, LifeBoard, LifeClock, Playback, Speed};
use crate::session::questions::Photograph;

/// The most pixels of a preview's side.
const PREVIEW: f64 = 480.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Export>().add_message::<Framing>().add_to_phase(Phase::Features, (frame, preview));
}

/// The player's choices.
#[derive(Message, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Framing {
    /// In pixels. None is the board's size on the screen.
    pub size: Option<[u32; 2]>,
    pub crops_to_selection: bool,
    /// None is one period of an oscillator, or else a few seconds at the present speed.
    pub film: Option<Film>,
}

#[derive(Resource, Default)]
pub(crate) struct Export {
    pub framing: Framing,
    shot: Option<Shot>,
    /// A few seconds at the present speed.
    pub usual_film: Film,
    /// The cells that the picture's place shows.
    pub view: Rect,
    pub preview: Option<Arc<Photo>>,
}

impl Export {
    pub fn shot(&self) -> Shot {
        self.shot.expect("a frame has begun")
    }
}

fn resized(shot: Shot, size: [f64; 2]) -> Shot {
    let factor = (size[0] / shot.view.size[0]).min(size[1] / shot.view.size[1]);
    let scale = shot.view.pixels_per_cell * factor;
    let view =
        View { size, pixels_per_cell: if scale >= 3.0 && factor != 1.0 { scale.floor() } else { scale }, ..shot.view };
    Shot { view, grid_strength: shot.grid_strength.min(view.grid_strength(1.0)), ..shot }
}

fn frame(
    mut export: ResMut<Export>,
    mut framings: MessageReader<Framing>,
    (camera, editor, clock, settings): (Res<BoardCamera>, Res<Editor>, Res<LifeClock>, Res<Settings>),
) {
    export.framing = framings.read().last().copied().unwrap_or(export.framing);
    let Framing { size, crops_to_selection, .. } = export.framing;
    let size = size.map_or(camera.view().size, |size| size.map(f64::from));
    let crop = editor.selection().filter(|_| crops_to_selection);
    export.view = crop.unwrap_or(camera.framed()).intersection(Rect::WORLD);
    export.shot = Some(match crop {
        Some(rect) => {
            let view = View::fitting(rect, size, f64::INFINITY, camera.view().tiling);
            let (width, height) = (rect.width() as f64, rect.height() as f64);
            let size =
                [width + view.lean() * height, height].map(|cells| (cells * view.pixels_per_cell).round().max(1.0));
            Shot::new(View { size, ..view }, settings.look(), 1.0)
        }
        None => resized(Shot::new(*camera.view(), settings.look(), camera.pixels_per_point()), size),
    });
    export.usual_film = if let Speed::Rate(rate) = clock.speed() { Film::at_speed(rate) } else { Film::default() };
}

/// The board is paused meanwhile, so that what is saved is what was seen.
fn preview(
    mut export: ResMut<Export>,
    mut board: ResMut<LifeBoard>,
    (panels, clock): (Res<Panels>, Res<LifeClock>),
    (mut commands, mut frames): (MessageWriter<ClockCommand>, MessageWriter<FrameWanted>),
    (mut photograph, mut shown): (Local<OpenQuestion<Photograph>>, Local<Option<(Shot, u128)>>),
) {
    if let Some((Ok(photo), ())) = photograph.take_answer() {
        export.preview = Some(photo);
    }
    if !panels.is_open(Dialog::Picture) && !panels.is_open(Dialog::Gif) {
        (export.preview, *shown) = (None, None);
    } else if clock.playback() != Playback::Paused {
        commands.write(ClockCommand::Set(Playback::Paused));
        frames.write(FrameWanted::NOW);
    } else if !photograph.is_open() && shown.replace((export.shot(), board.generation())) != *shown {
        let [width, height] = export.shot().view.size;
        let factor = (PREVIEW / width.max(height)).min(1.0);
        let mut small = export.shot();
        (small.view.size, small.view.pixels_per_cell) =
            ([width, height].map(|side| (side * factor).ceil()), small.view.pixels_per_cell * factor);
        small.grid_strength *= factor as f32;
        photograph.ask(&mut board, Photograph { shot: small }, ());
    }
}
