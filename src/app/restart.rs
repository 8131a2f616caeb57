//! Auto-restart. The old board stays in the history, so undo brings a drawing back.

use std::time::{Duration, Instant};

use super::game::Game;
use super::settings::Restart;
use crate::session::Pace;

pub(super) fn count_down(mut game: Game) {
    let when = if game.simulation.is_ambient { Restart::WhenSettled } else { game.settings.saved.restart };
    let simulation = &mut *game.simulation;
    simulation.session.watch_for_settling(when == Restart::WhenSettled);
    let is_over = match when {
        Restart::Never => false,
        Restart::WhenDead => simulation.status.population == 0,
        Restart::WhenSettled => simulation.status.population == 0 || simulation.status.has_settled,
    };
    if !(is_over
        && simulation.is_running()
        && simulation.pace() != Pace::Backwards
        && simulation.is_current()
        && game.editor.gesture.is_none())
    {
        simulation.restarts_at = None;
        return;
    }
    let delay = Duration::from_secs_f32(game.settings.saved.restart_seconds);
    if *simulation.restarts_at.get_or_insert_with(|| Instant::now() + delay) <= Instant::now() {
        simulation.restarts_at = None;
        game.random_soup();
    }
}
