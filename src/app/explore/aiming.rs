//! While a stamp is in hand, shows a ghost of what will come of it, and the lanes of the spaceships in view.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::{App, Real, Res, ResMut, Resource, Time};
use bevy_egui::egui::{self, Stroke, StrokeKind};

use crate::analysis::foresight::AHEAD;
use crate::app::documents::settings::Settings;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::shell::canvas::Canvas;
use crate::app::shell::panels::Layout;
use crate::app::widgets::style::colour;
use crate::engine::{Point, Rect};
use crate::history::Revision;
use crate::picture::thumbnail::Thumbnail;
use crate::plugins::question::OpenQuestion;
use crate::plugins::{BoardCamera, Editor, LifeBoard, LifeClock, PasteMode};
use crate::session::questions::{Aim, Lane, TakeAim};

/// On a board that runs.
const ASK_EVERY: Duration = Duration::from_millis(400);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Aiming>().add_to_phase(Phase::Features, ask);
}

/// All that the answer depends on, but the generation.
struct Situation {
    /// Each stamp, and each turn and phase of it, has a picture of its own.
    stamp: Arc<Thumbnail>,
    cell: Point,
    mode: PasteMode,
    view: Rect,
    revision: Revision,
}

#[derive(Resource, Default)]
pub(crate) struct Aiming {
    aim: Aim,
    question: OpenQuestion<TakeAim>,
    /// With the generation and the time.
    asked: Option<(Situation, u128, Duration)>,
}

impl Aiming {
    pub fn lanes(&self) -> &[Lane] {
        &self.aim.lanes
    }

    pub fn words(&self) -> Option<String> {
        Some(format!("In {AHEAD} generations: {}", self.aim.foresight.as_ref()?.words.as_ref()?))
    }
}

fn ask(
    mut aiming: ResMut<Aiming>,
    mut board: ResMut<LifeBoard>,
    (editor, camera, clock, time): (Res<Editor>, Res<BoardCamera>, Res<LifeClock>, Res<Time<Real>>),
) {
    let Some((stamp, cell)) = editor.stamp().zip(editor.stamp_cell()) else {
        *aiming = Aiming::default();
        return;
    };
    if let Some((aim, ())) = aiming.question.take_answer() {
        aiming.aim = aim.unwrap_or_default();
    }
    let (mode, view, generation, now) =
        (editor.paste_mode(), camera.cells_in_sight(), board.generation(), time.elapsed());
    let situation = Situation { stamp: stamp.thumbnail.clone(), cell, mode, view, revision: board.status().revision };
    let still_holds = |(before, then, when): &(Situation, u128, Duration)| {
        Arc::ptr_eq(&before.stamp, &situation.stamp)
            && (before.cell, before.mode, before.view, before.revision) == (cell, mode, view, situation.revision)
            && (*then == generation || (clock.is_running() && now - *when < ASK_EVERY))
    };
    if !aiming.question.is_open() && !aiming.asked.as_ref().is_some_and(still_holds) {
        aiming.question.ask(&mut board, TakeAim { stamp: stamp.clone(), cell, mode, view }, ());
        aiming.asked = Some((situation, generation, now));
    }
}

pub(crate) fn show(
    (canvas, layout, settings): (Res<Canvas>, Res<Layout>, Res<Settings>),
    (aiming, camera): (Res<Aiming>, Res<BoardCamera>),
) {
    let (painter, palette) = (canvas.painter_at(layout.board), settings.look().palette());
    let on_screen = |cells: Rect| layout.on_screen(camera.points_around(cells));
    for &Lane { ship, velocity: [across, down] } in aiming.lanes() {
        let way = egui::vec2((across - camera.view().lean() * down) as f32, down as f32).normalized();
        let ends = [0.0, layout.board.size().length()].map(|far| on_screen(ship).center() + way * far);
        painter.extend(egui::Shape::dashed_line(
            &ends,
            Stroke::new(1.0, colour(palette.ship).gamma_multiply(0.5)),
            6.0,
            6.0,
        ));
    }
    let Some(foresight) = &aiming.aim.foresight else { return };
    let [made, gone] = [palette.ripple[0], palette.hot].map(|own| colour(own).gamma_multiply(0.55));
    for &cell in &foresight.gained {
        painter.rect_filled(on_screen(Rect::at(cell, 1, 1)), 0.0, made);
    }
    for &cell in &foresight.lost {
        painter.rect_stroke(on_screen(Rect::at(cell, 1, 1)), 0.0, Stroke::new(1.0, gone), StrokeKind::Inside);
    }
}
