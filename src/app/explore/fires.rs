//! Flies from fire to fire: on a key, or by itself in the ambient mode.

use std::time::Duration;

use bevy::prelude::*;

use super::landmarks::LandmarkCommand;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::options::Options;
use crate::app::shell::notices::Notice;
use crate::app::shell::panels::Panels;
use crate::engine::{Point, Rect};
use crate::plugins::question::OpenQuestion;
use crate::plugins::{BoardCamera, BoardStarted, CameraCommand, FrameWanted, LifeBoard};
use crate::session::questions::NextFire;

const REMEMBERED: usize = 64;
/// The cells that are shown around a fire.
const SURROUNDINGS: i64 = 50;
/// From one stop of a tour to the next.
const STOP: Duration = Duration::from_secs(14);
/// About how many cells a tour travels between stops.
const LEG: f32 = 600.0;
/// A soup is toured if its cells would otherwise be smaller than this many points.
const SMALLEST_CELL: f64 = 2.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Fires>().add_to_phase(Phase::Features, (arrive, seek, tour));
}

#[derive(Resource, Default)]
struct Fires {
    visited: Vec<Point>,
    /// With whether it is the tour's.
    question: OpenQuestion<NextFire, bool>,
}

impl Fires {
    fn ask(&mut self, from: Point, is_tour: bool, board: &mut LifeBoard) {
        self.question.ask(board, NextFire { from, visited: self.visited.clone() }, is_tour);
    }
}

fn seek(
    mut fires: ResMut<Fires>,
    mut actions: MessageReader<Action>,
    mut board: ResMut<LifeBoard>,
    camera: Res<BoardCamera>,
) {
    if actions.read().filter(|action| **action == Action::NextFire).count() > 0 && !fires.question.is_open() {
        fires.ask(camera.cells_in_sight().centre(), false, &mut board);
    }
}

fn arrive(
    mut fires: ResMut<Fires>,
    mut starts: MessageReader<BoardStarted>,
    mut board: ResMut<LifeBoard>,
    (mut camera, mut cards): (MessageWriter<CameraCommand>, MessageWriter<LandmarkCommand>),
    mut notices: MessageWriter<Notice>,
) {
    if starts.read().count() > 0 {
        *fires = Fires::default();
    }
    if let Some((Ok(fire), is_tour)) = fires.question.take_answer() {
        match (fire, fires.visited.first().copied()) {
            (Some(fire), _) => {
                let forgotten = fires.visited.len().saturating_sub(REMEMBERED);
                fires.visited.drain(..forgotten);
                fires.visited.push(fire.centre());
                let place = fire.grown(SURROUNDINGS).intersection(Rect::WORLD);
                camera.write(if is_tour { CameraCommand::Roam(place) } else { CameraCommand::FlyTo(place) });
                cards.write(LandmarkCommand::Close);
            }
            // All have had their turn, so the round begins again.
            (_, Some(first)) => {
                fires.visited.clear();
                fires.ask(first, is_tour, &mut board);
            }
            _ if is_tour => {
                if let Some(bulk) = board.overview().value.bulk {
                    camera.write(CameraCommand::Roam(bulk));
                }
            }
            _ => _ = notices.write(Notice::tell("Nothing burns any more.")),
        }
    }
}

fn tour(
    mut fires: ResMut<Fires>,
    mut board: ResMut<LifeBoard>,
    (options, panels, camera, time): (Res<Options>, Res<Panels>, Res<BoardCamera>, Res<Time<Real>>),
    mut moves: MessageReader<CameraCommand>,
    mut frames: MessageWriter<FrameWanted>,
    (mut last_stop, mut heading): (Local<Duration>, Local<f32>),
) {
    let is_steered =
        moves.read().filter(|step| matches!(step, CameraCommand::Pan(_) | CameraCommand::Zoom(..))).count() > 0;
    let [width, height] = camera.view().size.map(|pixels| pixels / camera.pixels_per_point() / SMALLEST_CELL);
    let soup = board.status().soup.filter(|soup| f64::from(soup.width) > width || f64::from(soup.height) > height);
    let Some(soup) = soup.filter(|_| options.is_ambient && panels.are_hidden()) else { return };
    if is_steered || fires.question.is_open() {
        *last_stop = time.elapsed();
    } else if time.elapsed() >= *last_stop + STOP {
        // An uneven turn at each stop, so that the tour does not go round in a circle.
        *heading = (*heading * 3.0 + 1.0) % std::f32::consts::TAU;
        let (leg, here) = (Vec2::from_angle(*heading) * LEG, camera.cells_in_sight().centre());
        let towards = here.offset(leg.x as i64, leg.y as i64);
        fires.ask(if soup.rect().contains(towards) { towards } else { soup.rect().centre() }, true, &mut board);
    }
    frames.write(FrameWanted(Duration::from_secs(1)));
}
