//! The tools, and what a press, a drag and a release do with each.

use std::time::{Duration, Instant};

use bevy::prelude::Resource;

use super::actions::Action;
use super::game::Game;
use super::selection::{PasteMode, Stamp};
use crate::analysis::survey::{Finding, bounds_of, inspect};
use crate::engine::{Blend, Cells, Control, Error, Point, Rect};
use crate::history::{Change, Edit};
use crate::picture::view::Position;
use crate::session::{Job, Session, Turn};

/// Further out, one twitch of the hand would draw thousands of cells that cannot be seen.
const FEWEST_PIXELS_TO_DRAW: f64 = 1.0 / 128.0;
const LONGEST_LINE: i64 = 1 << 19;
const SPRAY_EVERY: Duration = Duration::from_millis(30);
const INSPECT_EVERY: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tool {
    #[default]
    Draw,
    Erase,
    Line,
    Spray,
    Select,
    Inspect,
    Hand,
}

pub(super) const TOOLS: [(Tool, Action); 7] = [
    (Tool::Draw, Action::Draw),
    (Tool::Erase, Action::Erase),
    (Tool::Line, Action::Line),
    (Tool::Spray, Action::Spray),
    (Tool::Select, Action::Select),
    (Tool::Inspect, Action::Inspect),
    (Tool::Hand, Action::Hand),
];

#[derive(Clone, Copy, Debug)]
pub(super) enum Gesture {
    Paint { last: Point, alive: bool },
    Line { from: Point, to: Point },
    Spray { last: Instant },
    Select { from: Point },
    Move { from: Point, to: Point },
}

/// Cells that were drawn but are not in the picture yet, and are shown on top of it meanwhile.
pub(super) struct PendingStroke {
    pub task: u64,
    pub cells: Cells,
    pub alive: bool,
}

pub(super) struct Inspection {
    pub finding: Finding,
    pub cells: Vec<Point>,
    pub generation: u128,
}

#[derive(Resource, Default)]
pub(super) struct Editor {
    pub tool: Tool,
    /// The cell under the pointer.
    pub pointer: Option<Point>,
    pub gesture: Option<Gesture>,
    pub pending: Vec<PendingStroke>,
    pub selection: Option<Rect>,
    /// Follows the pointer until a click places it.
    pub stamp: Option<Stamp>,
    /// The selection's cells, while it is being dragged.
    pub lifted: Option<Stamp>,
    /// What was last copied, with the text that stands for it on the system's clipboard.
    pub copied: Option<(String, Stamp)>,
    pub paste_mode: PasteMode,
    pub inspection: Option<Inspection>,
    /// The cell and generation that were last inspected, when, and the task that does it.
    inspected: Option<(Point, u128, Instant, u64)>,
    gestures: u64,
}

impl Editor {
    pub fn forget_board(&mut self) {
        (self.selection, self.gesture, self.inspection, self.inspected) = (None, None, None, None);
    }
}

/// The cells from `from` to `to`, each touching the one before, under a square brush.
pub(super) fn stroke(from: Point, to: Point, brush: u32) -> Cells {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let steps = dx.abs().max(dy.abs()).max(1);
    let along = |step: i64, distance: i64| {
        (2 * i128::from(step) * i128::from(distance) + i128::from(steps)).div_euclid(2 * i128::from(steps)) as i64
    };
    let tip = Rect::centred(brush.into(), brush.into());
    let mut cells = Cells::default();
    for centre in (0..=steps.min(LONGEST_LINE)).map(|step| from.offset(along(step, dx), along(step, dy))) {
        cells.fill(tip.shifted(centre.x, centre.y));
    }
    cells
}

impl Game<'_> {
    /// Makes an edit that is worked out from the board as it is by then.
    pub fn edit_with(
        &mut self,
        is_part_of_gesture: bool,
        edit: impl FnOnce(&mut Session) -> Result<Edit, Error> + Send + 'static,
    ) -> u64 {
        let gesture = is_part_of_gesture.then_some(self.editor.gestures);
        let work = move |session: &mut Session, control: &Control| {
            edit(session).and_then(|edit| session.change(Change::Edit(edit), gesture, control))
        };
        self.autosave.note_change();
        self.editor.inspected = None;
        self.ask(Job::Editing, Turn::OnArrival, work, |_, ()| {})
    }

    fn paint(&mut self, cells: Cells, alive: bool) {
        let cells = self.simulation.status.board.place(&cells);
        if !cells.is_empty() {
            let edit = Edit::Blend(cells.clone(), if alive { Blend::Or } else { Blend::Erase });
            let task = self.edit_with(true, |_| Ok(edit));
            self.editor.pending.push(PendingStroke { task, cells, alive });
        }
    }

    fn is_shown_alive(&self, cell: Point) -> Option<bool> {
        let cell = self.simulation.status.board.wrap(cell);
        let pending = self.editor.pending.iter().rfind(|stroke| stroke.cells.contains(cell));
        pending.map(|stroke| stroke.alive).or_else(|| self.simulation.shown(cell))
    }

    pub fn press_tool(&mut self, cell: Point) {
        let (tool, brush) = (self.editor.tool, self.settings.saved.brush);
        self.editor.gestures += 1;
        self.editor.gesture = match tool {
            _ if self.editor.stamp.is_some() => return self.place_stamp(cell),
            Tool::Select if self.editor.selection.is_some_and(|selection| selection.contains(cell)) => {
                self.lift_selection();
                Some(Gesture::Move { from: cell, to: cell })
            }
            Tool::Select => {
                self.editor.selection = None;
                Some(Gesture::Select { from: cell })
            }
            Tool::Inspect | Tool::Hand => None,
            _ if self.camera.view.pixels_per_cell < FEWEST_PIXELS_TO_DRAW => return self.tell("Zoom in to draw."),
            Tool::Line => Some(Gesture::Line { from: cell, to: cell }),
            Tool::Spray => Some(self.spray(cell)),
            Tool::Draw | Tool::Erase => {
                // As in Golly, a stroke that starts on a live cell erases.
                let was_alive = if tool == Tool::Erase {
                    Some(true)
                } else if brush > 1 {
                    Some(false)
                } else {
                    self.is_shown_alive(cell)
                };
                match was_alive {
                    Some(was_alive) => self.paint(stroke(cell, cell, brush), !was_alive),
                    None => drop(self.edit_with(true, move |_| Ok(Edit::Blend(Cells::from_iter([cell]), Blend::Xor)))),
                }
                Some(Gesture::Paint { last: cell, alive: was_alive != Some(true) })
            }
        };
    }

    pub fn drag_tool(&mut self, cell: Point) {
        let has_selection = self.editor.selection.is_some();
        match &mut self.editor.gesture {
            Some(Gesture::Paint { last, alive }) if *last != cell => {
                let (from, alive) = (std::mem::replace(last, cell), *alive);
                self.paint(stroke(from, cell, self.settings.saved.brush), alive);
            }
            Some(Gesture::Line { to, .. } | Gesture::Move { to, .. }) => *to = cell,
            &mut Some(Gesture::Select { from }) if from != cell || has_selection => {
                self.editor.selection =
                    Some(Rect::spanning(from, cell).intersection(self.simulation.status.board.rect()))
                        .filter(|rect| !rect.is_empty());
            }
            _ => {}
        }
    }

    pub fn release_tool(&mut self) {
        self.editor.lifted = None;
        match self.editor.gesture.take() {
            Some(Gesture::Line { from, to }) => self.paint(stroke(from, to, self.settings.saved.brush), true),
            Some(Gesture::Move { from, to }) if from != to => self.move_selection(to.x - from.x, to.y - from.y),
            _ => {}
        }
    }

    fn spray(&mut self, centre: Point) -> Gesture {
        let radius = 2 + i64::from(self.settings.saved.brush);
        let square = Rect::centred(2 * radius + 1, 2 * radius + 1).points();
        let drops =
            square.filter(|drop| drop.x * drop.x + drop.y * drop.y <= radius * radius && rand::random_bool(0.1));
        self.paint(drops.map(|drop| centre.offset(drop.x, drop.y)).collect(), true);
        Gesture::Spray { last: Instant::now() }
    }

    /// What a tool goes on doing while the pointer rests.
    pub fn keep_using_tool(&mut self) {
        let Some(cell) = self.editor.pointer else { return };
        if let Some(Gesture::Spray { last }) = self.editor.gesture {
            if last.elapsed() >= SPRAY_EVERY {
                self.editor.gesture = Some(self.spray(cell));
            }
            self.agenda.frame_within(SPRAY_EVERY);
        }
        let status = &self.simulation.status;
        let is_news = |(last_cell, generation, when, task): (Point, u128, Instant, u64)| {
            task <= status.tasks_done
                && (last_cell != cell
                    || (generation != status.generation
                        && (when.elapsed() > INSPECT_EVERY || !self.simulation.is_running())))
        };
        if self.editor.tool == Tool::Inspect && self.editor.inspected.is_none_or(is_news) {
            let generation = status.generation;
            let task = self.inspect(cell, |_| {});
            self.editor.inspected = Some((cell, generation, Instant::now(), task));
        }
    }

    fn inspect(&mut self, cell: Point, then: impl FnOnce(&mut Game<'_>) + Send + 'static) -> u64 {
        let look = move |session: &mut Session, control: &Control| {
            let (universe, generation) = (&session.history.universe, session.history.universe.generation());
            Ok(inspect(universe, cell, control)?.map(|(finding, cells)| Inspection { finding, cells, generation }))
        };
        self.ask(Job::Inspecting, Turn::OnArrival, look, |game, inspection| {
            game.editor.inspection = inspection;
            then(game);
        })
    }

    /// Follows the spaceship under the pointer, or else the one that was last inspected.
    pub fn follow(&mut self) {
        let set_course = |game: &mut Game<'_>| match &game.editor.inspection {
            Some(Inspection { finding: Finding::Object(ship), cells, generation }) if ship.moves() => {
                let cells_per_generation =
                    [ship.displacement.x, ship.displacement.y].map(|cells| cells as f64 / f64::from(ship.period));
                game.camera.follows = Some(super::camera::Course {
                    start: Position::middle_of(bounds_of(cells)),
                    generation: *generation,
                    cells_per_generation,
                });
                game.camera.fits_itself = false;
            }
            _ => game.tell(format!("Point at a spaceship, then press {} to follow it.", Action::Follow.keys())),
        };
        match (self.camera.follows.take(), self.editor.pointer) {
            (Some(_), _) => {}
            (None, Some(cell)) => drop(self.inspect(cell, set_course)),
            (None, None) => set_course(self),
        }
    }
}
