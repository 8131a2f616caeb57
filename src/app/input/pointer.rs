//! Turns the pointer into camera moves and tool gestures. Whatever starts on a panel stays there.

use std::time::Duration;

use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::actions::{Action, Asked};
use super::keys::Modifiers;
use super::touch::{Fingers, TAP_SLOP, Touch};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::options::Options;
use crate::app::shell::panels::{Layout, Panels};
use crate::engine::Rect;
use crate::plugins::{BoardCamera, CameraCommand, Editor, EditorCommand, Tool};

/// One notch of the wheel zooms by this factor.
pub(crate) const ZOOM_PER_NOTCH: f64 = 1.3;
/// A touchpad scrolls about this far in the time that a wheel turns a notch.
const POINTS_PER_NOTCH: f32 = 40.0;
/// Scrolling with no longer gap than this is one gesture.
const SCROLL_GAP: Duration = Duration::from_millis(250);
const DOUBLE_CLICK: Duration = Duration::from_millis(400);
const DIVE_POINTS_PER_CELL: f64 = 8.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Events, read);
}

#[derive(Clone, Copy, PartialEq)]
enum Drag {
    Pan,
    Tool,
}

#[derive(Default)]
struct Pointer {
    at: Option<Vec2>,
    modifiers: Modifiers,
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
    fn inputs(&mut self, event: &WindowEvent, layout: &Layout) -> Vec<Input> {
        self.modifiers.follow(event);
        vec![match event {
            WindowEvent::CursorMoved(moved) => Input::Move(moved.position),
            WindowEvent::CursorLeft(_) => Input::Leave,
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => Input::Press(input.button),
            WindowEvent::MouseButtonInput(input) => Input::Release(Some(input.button)),
            WindowEvent::KeyboardFocusLost(_) => Input::Release(None),
            WindowEvent::MouseWheel(wheel) => {
                let notch =
                    if wheel.unit == MouseScrollUnit::Pixel { POINTS_PER_NOTCH * layout.pixels_per_point } else { 1.0 };
                Input::Zoom(ZOOM_PER_NOTCH.powf((wheel.y / notch).into()))
            }
            WindowEvent::PinchGesture(pinch) => Input::Zoom(f64::from(pinch.0).exp()),
            WindowEvent::TouchInput(input) => {
                let touches = self.fingers.follow(input);
                return touches.into_iter().flat_map(|touch| self.inputs_of_touch(touch, layout)).collect();
            }
            _ => return Vec::new(),
        }]
    }

    fn inputs_of_touch(&self, touch: Touch, layout: &Layout) -> Vec<Input> {
        match touch {
            Touch::Move(at) => vec![Input::Move(at)],
            Touch::Press => vec![Input::Press(MouseButton::Left)],
            Touch::Release => vec![Input::Release(None)],
            Touch::Pinch { from, to, factor } if layout.is_over_board(self.fingers.start()) => vec![
                Input::Leave,
                Input::Camera(CameraCommand::Pan(from - to)),
                Input::Camera(CameraCommand::Zoom(factor.into(), Some(layout.on_board(to)))),
            ],
            Touch::Pinch { .. } => Vec::new(),
        }
    }

    fn on_board(&self, layout: &Layout) -> Option<Vec2> {
        self.at.filter(|&at| layout.is_over_board(at)).map(|at| layout.on_board(at))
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

    fn zoom(&mut self, factor: f64, now: Duration, layout: &Layout) -> Option<CameraCommand> {
        let at = self.on_board(layout);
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

fn read(
    mut pointer: Local<Pointer>,
    mut events: MessageReader<WindowEvent>,
    (layout, panels, options): (Res<Layout>, Res<Panels>, Res<Options>),
    (camera, editor, time): (Res<BoardCamera>, Res<Editor>, Res<Time<Real>>),
    mut moves: MessageWriter<CameraCommand>,
    mut edits: MessageWriter<EditorCommand>,
    mut asked: MessageWriter<Asked>,
) {
    let cell_at = |at: Vec2| camera.cell_from_point(layout.on_board(at));
    let is_too_fine = editor.is_too_fine(camera.points_per_cell());
    let is_hand = (editor.tool() == Tool::Hand && !editor.has_stamp()) || is_too_fine;
    let mut was_moved = false;
    for event in events.read() {
        for input in pointer.inputs(event, &layout) {
            match input {
                Input::Move(to) => match (pointer.at.replace(to), pointer.drag) {
                    (Some(from), Some((_, Drag::Pan))) => _ = moves.write(CameraCommand::Pan(from - to)),
                    (_, Some((_, Drag::Tool))) => {
                        edits.write(EditorCommand::Hover(Some(cell_at(to))));
                        was_moved = true;
                    }
                    _ => {}
                },
                Input::Leave if pointer.drag.is_none() => pointer.at = None,
                Input::Leave => {}
                Input::Press(button) => {
                    let is_free = pointer.drag.is_none() && !layout.has_open_menu();
                    let Some(at) = pointer.on_board(&layout).filter(|_| is_free) else { continue };
                    match button {
                        MouseButton::Right | MouseButton::Middle => pointer.drag = Some((button, Drag::Pan)),
                        MouseButton::Left if pointer.modifiers.shift => pointer.drag = Some((button, Drag::Pan)),
                        MouseButton::Left if pointer.at.is_some_and(|at| layout.is_over_pin(at)) => {}
                        MouseButton::Left
                            if options.is_ambient && panels.are_hidden() && editor.tool() != Tool::Hand =>
                        {
                            _ = asked.write(Asked(Action::Random))
                        }
                        MouseButton::Left if is_hand => {
                            pointer.drag = Some((button, Drag::Pan));
                            if pointer.is_double_click(at, time.elapsed()) {
                                moves.write(dive(at, &camera));
                                pointer.drag = None;
                            }
                        }
                        MouseButton::Left => {
                            pointer.drag = Some((button, Drag::Tool));
                            edits.write(EditorCommand::SetCursor(None));
                            edits.write(EditorCommand::Press(camera.cell_from_point(at)));
                            was_moved = true;
                        }
                        _ => {}
                    }
                }
                Input::Release(button) => {
                    if pointer.release(button) {
                        edits.write(EditorCommand::Release);
                    }
                }
                Input::Zoom(factor) => {
                    if let Some(zoom) = pointer.zoom(factor, time.elapsed(), &layout) {
                        moves.write(zoom);
                    }
                }
                Input::Camera(command) => _ = moves.write(command),
            }
        }
    }
    // The board can also move under a pointer that rests, but only the pointer's own moves draw.
    let cell = pointer
        .at
        .filter(|&at| pointer.drag.is_some() || (layout.is_over_board(at) && !layout.is_over_pin(at)))
        .map(cell_at);
    if !matches!(pointer.drag, Some((_, Drag::Tool))) && (was_moved || cell != editor.pointer()) {
        edits.write(EditorCommand::Hover(cell));
    }
}
