//! Turns the pointer into camera moves and tool gestures. Whatever starts on a panel stays there.

use std::time::{Duration, Instant};

use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::actions::Action;
use super::editor::Tool;
use super::game::Game;
use super::keys::Modifiers;

/// One notch of the wheel zooms by this factor.
pub(super) const ZOOM_PER_NOTCH: f64 = 1.3;
/// A touchpad scrolls about this far in the time that a wheel turns a notch.
const POINTS_PER_NOTCH: f64 = 40.0;
/// Scrolling with no longer gap than this is one gesture.
const SCROLL_GAP: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct Pointer {
    at: Option<Vec2>,
    modifiers: Modifiers,
    /// The button that began a drag on the board, and whether it pans.
    drag: Option<(MouseButton, bool)>,
    /// When the last scroll was, and whether its gesture began on the board.
    scroll: Option<(Instant, bool)>,
}

pub(super) fn read(mut game: Game, mut events: MessageReader<WindowEvent>, mut pointer: Local<Pointer>) {
    for event in events.read() {
        pointer.modifiers.follow(event);
        match event {
            WindowEvent::CursorMoved(moved) => pointer.moved(moved.position, &mut game),
            WindowEvent::CursorLeft(_) if pointer.drag.is_none() => pointer.at = None,
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => {
                pointer.pressed(input.button, &mut game)
            }
            WindowEvent::MouseButtonInput(input) => pointer.released(Some(input.button), &mut game),
            WindowEvent::KeyboardFocusLost(_) => pointer.released(None, &mut game),
            WindowEvent::MouseWheel(wheel) => {
                let notch = if wheel.unit == MouseScrollUnit::Pixel {
                    POINTS_PER_NOTCH * game.camera.pixels_per_point
                } else {
                    1.0
                };
                pointer.zoomed(ZOOM_PER_NOTCH.powf(f64::from(wheel.y) / notch), &mut game);
            }
            WindowEvent::PinchGesture(pinch) => pointer.zoomed(f64::from(pinch.0).exp(), &mut game),
            _ => {}
        }
    }
    let over_board = pointer.at.filter(|at| pointer.drag.is_some() || game.panels.is_over_board(at.to_array()));
    game.editor.pointer = over_board.map(|at| game.camera.cell_from_point(at.to_array()));
    game.keep_using_tool();
}

impl Pointer {
    fn on_board(&self, game: &Game) -> Option<[f32; 2]> {
        self.at.map(|at| at.to_array()).filter(|&at| game.panels.is_over_board(at))
    }

    fn moved(&mut self, to: Vec2, game: &mut Game) {
        match (self.at.replace(to), self.drag) {
            (Some(from), Some((_, true))) => {
                let pixels = (from - to).as_dvec2() * game.camera.pixels_per_point;
                game.camera.pan(pixels.to_array());
            }
            (_, Some((_, false))) => game.drag_tool(game.camera.cell_from_point(to.to_array())),
            _ => {}
        }
    }

    fn pressed(&mut self, button: MouseButton, game: &mut Game) {
        let Some(at) = self.on_board(game).filter(|_| self.drag.is_none() && !game.panels.has_open_menu()) else {
            return;
        };
        let is_hand = game.editor.tool == Tool::Hand && game.editor.stamp.is_none();
        match button {
            MouseButton::Left if self.modifiers.shift || is_hand => self.drag = Some((button, true)),
            MouseButton::Right | MouseButton::Middle => self.drag = Some((button, true)),
            MouseButton::Left if game.simulation.is_ambient && game.panels.are_hidden => {
                game.agenda.actions.push(Action::Random)
            }
            MouseButton::Left => {
                self.drag = Some((button, false));
                game.press_tool(game.camera.cell_from_point(at));
            }
            _ => {}
        }
    }

    fn released(&mut self, button: Option<MouseButton>, game: &mut Game) {
        if let Some((_, false)) = self.drag.take_if(|(held, _)| button.is_none_or(|button| button == *held)) {
            game.release_tool();
        }
    }

    fn zoomed(&mut self, factor: f64, game: &mut Game) {
        let at = self.on_board(game);
        let began_on_board =
            self.scroll.filter(|(last, _)| last.elapsed() < SCROLL_GAP).map_or(at.is_some(), |(_, on_board)| on_board);
        self.scroll = Some((Instant::now(), began_on_board));
        if let Some(at) = at.filter(|_| began_on_board && factor.is_normal()) {
            game.zoom(factor, Some(game.camera.pixel_from_point(at)));
        }
    }
}
