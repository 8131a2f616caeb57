//! Keeps the camera on a spaceship from the library, which would otherwise be out of sight within seconds.

use bevy::prelude::*;

use crate::app::frame::{AddToPhase, Phase};
use crate::engine::{Config, Control, Pattern, Universe};
use crate::plugins::{BoardStarted, CameraCommand, Course};

/// Of the library's spaceships.
const LONGEST_PERIOD: u32 = 400;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FollowNextBoard>().add_to_phase(Phase::Features, follow);
}

/// To be sent along with the request for that board.
#[derive(Message)]
pub(crate) struct FollowNextBoard(Course);

impl FollowNextBoard {
    /// None unless it is a spaceship on the plane.
    pub(super) fn of(pattern: &Pattern, config: &Config) -> Option<Self> {
        let (bounds, control) = (pattern.bounds().filter(|_| pattern.board.is_plane())?, &Control::new());
        let universe = Universe::new(pattern, &config.clone().with_threads(1), control).ok()?;
        let ship = universe.identify(LONGEST_PERIOD, control).ok()??;
        let velocity =
            [ship.displacement().x, ship.displacement().y].map(|cells| cells as f64 / f64::from(ship.period()));
        (velocity != [0.0; 2]).then(|| Self(Course::new(bounds, pattern.generation, velocity)))
    }
}

fn follow(
    (mut requests, mut starts): (MessageReader<FollowNextBoard>, MessageReader<BoardStarted>),
    mut camera: MessageWriter<CameraCommand>,
    mut course: Local<Option<Course>>,
) {
    if starts.read().count() > 0 && course.is_some() {
        camera.write(CameraCommand::Follow(course.take()));
    }
    if let Some(FollowNextBoard(wanted)) = requests.read().last() {
        *course = Some(*wanted);
    }
}
