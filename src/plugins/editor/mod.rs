//! Drawing, selecting and pasting, in cells. Where the pointer and the keys come from is up to the game.

mod command;
mod cursor;
mod flash;
mod selection;
mod state;
mod tools;

use std::collections::BTreeMap;

use bevy::prelude::*;

pub use self::command::{EditorCommand, EditorNews, Tool};
use self::state::Awaited;
pub use self::state::Editor;
pub(super) use self::state::Gesture;
use self::tools::SPRAY_EVERY;
use super::board::{BoardStarted, LifeBoard, UndoOrRedo};
use super::camera::BoardCamera;
use super::schedule::{FrameWanted, Slot};
use crate::engine::{Cells, Orientation, Rect};
use crate::history::{Edit, TabId};
use crate::session::protocol::Command;
use crate::session::questions::{self, CopyCells, Extent, StampOf};

/// Adds [`Editor`], which obeys [`EditorCommand`] and tells [`EditorNews`].
///
/// So that an edit can be seen, a running board holds still during a drag, and for a third of a second after each
/// edit. The methods of [`LifeBoard`] change cells without holding it.
pub struct EditorPlugin;

impl Plugin for EditorPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Editor>()
            .register_type::<Editor>()
            .add_message::<EditorCommand>()
            .add_message::<EditorNews>()
            .add_systems(Update, (receive, obey).chain().in_set(Slot::Editor));
    }
}

fn receive(
    mut editor: ResMut<Editor>,
    board: Res<LifeBoard>,
    mut undos: MessageReader<UndoOrRedo>,
    mut starts: MessageReader<BoardStarted>,
    mut news: MessageWriter<EditorNews>,
    mut selections_of_other_tabs: Local<BTreeMap<TabId, Rect>>,
) {
    while let Some(awaited) = editor.awaited.pop_front_if(|awaited| awaited.is_ready()) {
        if let Some(told) = editor.take_answer(awaited, &board) {
            news.write(told);
        }
    }
    for undo in undos.read() {
        editor.restore_selection(undo);
    }
    for start in starts.read() {
        let selection = start.tab_change.and_then(|change| {
            selections_of_other_tabs.extend(editor.selection.map(|rect| (change.from, rect)));
            selections_of_other_tabs.remove(&change.to)
        });
        (editor.selection, editor.gesture, editor.cursor) = (selection, None, None);
    }
    editor.awaits_undo = board.is_undoing();
    editor.pending.retain(|stroke| stroke.ticket > board.status().done);
}

fn obey(
    mut editor: ResMut<Editor>,
    mut board: ResMut<LifeBoard>,
    camera: Option<Res<BoardCamera>>,
    time: Res<Time<Real>>,
    mut commands: MessageReader<EditorCommand>,
    mut news: MessageWriter<EditorNews>,
    mut frames: MessageWriter<FrameWanted>,
) {
    let pixels_per_cell = camera.map_or(1.0, |camera| camera.view().pixels_per_cell);
    for command in commands.read() {
        if matches!(command, EditorCommand::Cancel) && editor.is_waiting() {
            editor.stop_waiting();
        }
        editor.backlog.push_back(command.clone());
    }
    while let Some(command) = editor.next_command() {
        if let Some(told) = editor.obey(command, pixels_per_cell, &mut board) {
            news.write(told);
        }
    }
    if editor.keep_spraying(time.elapsed(), &mut board) {
        frames.write(FrameWanted(SPRAY_EVERY));
    }
    let is_pressed = editor.gesture.is_some();
    if editor.flash.advance(is_pressed, time.elapsed(), &mut board) {
        frames.write(FrameWanted::NOW);
    }
}

impl Editor {
    /// "Select all, copy, paste" must work however fast it is typed.
    fn next_command(&mut self) -> Option<EditorCommand> {
        let awaits_copy = self.awaited.iter().any(Awaited::is_copy);
        let is_waiting = self.is_waiting();
        self.backlog
            .pop_front_if(|command| !(is_waiting || (awaits_copy && matches!(command, EditorCommand::Paste(None)))))
    }

    /// A cut must still reach the clipboard, and the settings still hold.
    fn stop_waiting(&mut self) {
        use EditorCommand::{Hover, SetBrush, SetPasteMode, SetState, SetTool};
        self.awaited.retain(Awaited::is_copy);
        self.backlog
            .retain(|command| matches!(command, Hover(_) | SetTool(_) | SetBrush(_) | SetState(_) | SetPasteMode(_)));
    }

    fn obey(&mut self, command: EditorCommand, pixels_per_cell: f64, board: &mut LifeBoard) -> Option<EditorNews> {
        use EditorCommand::*;
        let edit = |edit: Edit| Command::Edit { edit, gesture: None };
        match (command, self.selection) {
            (Hover(cell), _) => self.hover(cell.filter(|&cell| Rect::WORLD.contains(cell)), board),
            (Press(cell), _) if Rect::WORLD.contains(cell) => return self.press(cell, pixels_per_cell, board),
            (Press(_), _) => {}
            (Release, _) => self.release(board),
            (SetCursor(cell), _) => {
                (self.cursor, self.anchor) = (cell.filter(|&cell| Rect::WORLD.contains(cell)), None)
            }
            (Nudge(by), _) => self.nudge(by, board),
            (Extend(by), _) => self.extend(by, board),
            (Evolve(evolution), _) => return self.evolve(evolution, board),
            (SetTool(tool), _) => (self.tool, self.stamp, self.gesture) = (tool, None, None),
            (SetState(state), _) => self.state = state,
            (SetBrush(brush), _) => self.brush = brush,
            (SetPasteMode(mode), _) => self.paste_mode = mode,
            (SelectAll, _) => self.awaited.push_back(Awaited::Selection(board.ask(Extent { everything: true }))),
            (Cancel, _) if self.gesture.is_some() => (self.gesture, self.lifted) = (None, None),
            (Cancel, _) if self.stamp.is_some() => self.stamp = None,
            (Cancel, Some(_)) => self.selection = None,
            (Cancel, None) => self.cursor = None,
            (Paste(text), _) => return self.paste(text, board),
            (PickUp(pattern), _) => self.pick_up(StampOf { pattern: (*pattern).into() }, board),
            (AdaptStamp, _) => {
                if let Some(stamp) = self.stamp.clone() {
                    self.pick_up(questions::AdaptStamp { stamp }, board);
                }
            }
            (RotateClockwise, _) => return self.turn(Orientation::CLOCKWISE, board),
            (RotateAnticlockwise, _) => return self.turn(Orientation::ANTICLOCKWISE, board),
            (FlipX, _) => return self.turn(Orientation::FLIP_X, board),
            (FlipY, _) => return self.turn(Orientation::FLIP_Y, board),
            (Copy, Some(rect)) => self.awaited.push_back(Awaited::Copy(board.ask(CopyCells { rect }), rect)),
            (Cut, Some(rect)) => self.cut(rect, board),
            (ClearInside, Some(rect)) => _ = self.flash.send(edit(Edit::Replace(rect, Cells::default())), rect, board),
            (ClearOutside, Some(rect)) => _ = self.flash.send(edit(Edit::ClearOutside(rect)), rect, board),
            (Fill(density), Some(rect)) => _ = self.flash.send(edit(selection::fill(rect, density)), rect, board),
            (Copy | Cut | ClearInside | ClearOutside | Fill(_), None) => return Some(EditorNews::NothingSelected),
        }
        None
    }
}
