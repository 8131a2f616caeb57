//! Turns the pointer into camera moves and tool gestures.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::Key;
use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::screen::Screen;
use super::touch::{Fingers, TAP_SLOP, Touch};
use crate::engine::Rect;
use crate::plugins::camera::{BoardCamera, CameraCommand};
use crate::plugins::editor::{Editor, EditorCommand, Tool};

/// One notch of the wheel zooms by this factor.
pub const ZOOM_PER_NOTCH: f64 = 1.3;
/// A touchpad scrolls about this far in the time that a wheel turns a notch.
const POINTS_PER_NOTCH: f32 = 40.0;
/// Scrolling with no longer gap than this is one gesture.
const SCROLL_GAP: Duration = Duration::from_millis(250);
const DOUBLE_CLICK: Duration = Duration::from_millis(400);
const DIVE_POINTS_PER_CELL: f64 = 8.0;

#[derive(Clone, Copy, PartialEq)]
enum Drag {
    Pan,
    Tool,
}

#[derive(Default)]
struct Pointer {
    at: Option<Vec2>,
    is_shift_down: bool,
    fingers: Fingers,
    /// With the button that began it.
    drag: Option<(MouseButton, Drag)>,
    /// When the last scroll was, and whether its gesture began on the board.
    scroll: Option<(Duration, bool)>,
    /// The last press that only panned.
    click: Option<(Duration, Vec2)>,
}

/// From a mouse or from fingers.
enum Input {
    Move(Vec2),
    Leave,
    Press(MouseButton),
    /// Of whichever button is down, if it names none.
    Release(Option<MouseButton>),
    /// About the pointer.
    Zoom(f64),
    Camera(CameraCommand),
}

impl Pointer {
    fn inputs(&mut self, event: &WindowEvent, now: Duration, screen: &impl Screen) -> Vec<Input> {
        vec![match event {
            WindowEvent::KeyboardInput(input)
                if input.logical_key == Key::Shift
                    || matches!(input.key_code, KeyCode::ShiftLeft | KeyCode::ShiftRight) =>
            {
                self.is_shift_down = input.state.is_pressed();
                return Vec::new();
            }
            WindowEvent::CursorMoved(moved) => Input::Move(moved.position),
            WindowEvent::CursorLeft(_) => Input::Leave,
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => Input::Press(input.button),
            WindowEvent::MouseButtonInput(input) => Input::Release(Some(input.button)),
            WindowEvent::KeyboardFocusLost(_) => {
                self.is_shift_down = false;
                Input::Release(None)
            }
            WindowEvent::MouseWheel(wheel) => {
                let notch =
                    if wheel.unit == MouseScrollUnit::Pixel { POINTS_PER_NOTCH * screen.scale_factor() } else { 1.0 };
                Input::Zoom(ZOOM_PER_NOTCH.powf((wheel.y / notch).into()))
            }
            WindowEvent::PinchGesture(pinch) => Input::Zoom(f64::from(pinch.0).exp()),
            WindowEvent::TouchInput(input) => {
                let touches = self.fingers.follow(input, now);
                return touches.into_iter().flat_map(|touch| self.inputs_of_touch(touch, screen)).collect();
            }
            _ => return Vec::new(),
        }]
    }

    fn inputs_of_touch(&self, touch: Touch, screen: &impl Screen) -> Vec<Input> {
        match touch {
            Touch::Move(at) => vec![Input::Move(at)],
            Touch::Press => vec![Input::Press(MouseButton::Left)],
            Touch::Release => vec![Input::Release(None)],
            Touch::Pinch { from, to, factor } if screen.is_over_board(self.fingers.start()) => vec![
                Input::Leave,
                Input::Camera(CameraCommand::Pan(screen.point_at(from) - screen.point_at(to))),
                Input::Camera(CameraCommand::Zoom(factor.into(), Some(screen.point_at(to)))),
            ],
            Touch::Pinch { .. } => Vec::new(),
        }
    }

    fn on_board(&self, screen: &impl Screen) -> Option<Vec2> {
        self.at.filter(|&at| screen.is_over_board(at)).map(|at| screen.point_at(at))
    }

    /// Returns whether a tool's drag has ended.
    fn release(&mut self, button: Option<MouseButton>) -> bool {
        matches!(self.drag.take_if(|(held, _)| button.is_none_or(|button| button == *held)), Some((_, Drag::Tool)))
    }

    fn is_double_click(&mut self, at: Vec2, now: Duration) -> bool {
        let is_double =
            self.click.is_some_and(|(then, there)| now - then < DOUBLE_CLICK && at.distance(there) < 2.0 * TAP_SLOP);
        self.click = (!is_double).then_some((now, at));
        is_double
    }

    fn zoom(&mut self, factor: f64, now: Duration, screen: &impl Screen) -> Option<CameraCommand> {
        let at = self.on_board(screen);
        let began_on_board =
            self.scroll.filter(|&(last, _)| now - last < SCROLL_GAP).map_or(at.is_some(), |(_, on_board)| on_board);
        self.scroll = Some((now, began_on_board));
        at.filter(|_| began_on_board).map(|at| CameraCommand::Zoom(factor, Some(at)))
    }
}

/// To where cells can be aimed at, or else a good deal closer.
fn dive(at: Vec2, camera: &BoardCamera) -> CameraCommand {
    let (cell, framed) = (camera.cell_from_point(at), camera.framed());
    let factor = (DIVE_POINTS_PER_CELL / camera.points_per_cell()).max(2.0);
    let side = |cells: i64| ((cells as f64 / factor) as i64).max(1);
    CameraCommand::FlyTo(Rect::centred(side(framed.width()), side(framed.height())).shifted(cell.x, cell.y))
}

/// The controls of [`ControlsPlugin`](super::ControlsPlugin), for a system of the game's own in
/// [`LifeSystems::Input`](crate::plugins::LifeSystems::Input).
#[derive(SystemParam)]
pub struct PointerControls<'w, 's> {
    pointer: Local<'s, Pointer>,
    events: MessageReader<'w, 's, WindowEvent>,
    camera: Res<'w, BoardCamera>,
    editor: Res<'w, Editor>,
    time: Res<'w, Time<Real>>,
    moves: MessageWriter<'w, CameraCommand>,
    edits: MessageWriter<'w, EditorCommand>,
}

/// What the inputs of one frame have done.
#[derive(Default)]
struct Outcome {
    has_moved_tool: bool,
    has_click_for_game: bool,
}

impl PointerControls<'_, '_> {
    /// Turns this frame's events into commands for the camera and the editor. Call it in every frame.
    /// Returns whether the board was clicked while the screen [uses no tools](Screen::uses_tools).
    pub fn read(&mut self, screen: &impl Screen) -> bool {
        let inputs: Vec<Input> =
            self.events.read().flat_map(|event| self.pointer.inputs(event, self.time.elapsed(), screen)).collect();
        let mut outcome = Outcome::default();
        for input in inputs {
            self.obey(input, screen, &mut outcome);
        }
        // The board can also move under a pointer that rests, but only the pointer's own moves draw.
        let Pointer { at, drag, .. } = *self.pointer;
        let at = at.filter(|&at| drag.is_some() || (screen.is_over_board(at) && !screen.is_over_label(at)));
        let cell = at.map(|at| self.camera.cell_from_point(screen.point_at(at)));
        if !matches!(drag, Some((_, Drag::Tool))) && (outcome.has_moved_tool || cell != self.editor.pointer()) {
            self.edits.write(EditorCommand::Hover(cell));
        }
        outcome.has_click_for_game
    }

    /// Call this instead of [`Self::read`] while the board is not on the screen. It ends any drag.
    pub fn let_go(&mut self) {
        self.events.clear();
        if std::mem::take(&mut *self.pointer).release(None) {
            self.edits.write(EditorCommand::Release);
        }
        if self.editor.pointer().is_some() {
            self.edits.write(EditorCommand::Hover(None));
        }
    }

    fn obey(&mut self, input: Input, screen: &impl Screen, outcome: &mut Outcome) {
        match input {
            Input::Move(to) => match (self.pointer.at.replace(to), self.pointer.drag) {
                (Some(from), Some((_, Drag::Pan))) => {
                    self.moves.write(CameraCommand::Pan(screen.point_at(from) - screen.point_at(to)));
                }
                (_, Some((_, Drag::Tool))) => {
                    self.edits.write(EditorCommand::Hover(Some(self.camera.cell_from_point(screen.point_at(to)))));
                    outcome.has_moved_tool = true;
                }
                _ => {}
            },
            Input::Leave if self.pointer.drag.is_none() => self.pointer.at = None,
            Input::Leave => {}
            Input::Press(button) => self.press(button, screen, outcome),
            Input::Release(button) => {
                if self.pointer.release(button) {
                    self.edits.write(EditorCommand::Release);
                }
            }
            Input::Zoom(factor) => {
                if let Some(zoom) = self.pointer.zoom(factor, self.time.elapsed(), screen) {
                    self.moves.write(zoom);
                }
            }
            Input::Camera(command) => _ = self.moves.write(command),
        }
    }

    fn press(&mut self, button: MouseButton, screen: &impl Screen, outcome: &mut Outcome) {
        let (pointer, editor) = (&mut *self.pointer, &self.editor);
        let Some(at) = pointer.on_board(screen).filter(|_| pointer.drag.is_none() && screen.takes_presses()) else {
            return;
        };
        let is_hand =
            (editor.tool() == Tool::Hand && !editor.has_stamp()) || editor.is_too_fine(self.camera.points_per_cell());
        match button {
            MouseButton::Right | MouseButton::Middle => pointer.drag = Some((button, Drag::Pan)),
            MouseButton::Left if pointer.is_shift_down => pointer.drag = Some((button, Drag::Pan)),
            MouseButton::Left if pointer.at.is_some_and(|at| screen.is_over_label(at)) => {}
            MouseButton::Left if !screen.uses_tools() => outcome.has_click_for_game = true,
            MouseButton::Left if is_hand => {
                if pointer.is_double_click(at, self.time.elapsed()) {
                    self.moves.write(dive(at, &self.camera));
                } else {
                    pointer.drag = Some((button, Drag::Pan));
                }
            }
            MouseButton::Left => {
                pointer.drag = Some((button, Drag::Tool));
                self.edits.write_batch([
                    EditorCommand::SetCursor(None),
                    EditorCommand::Press(self.camera.cell_from_point(at)),
                ]);
                outcome.has_moved_tool = true;
            }
            _ => {}
        }
    }
}
