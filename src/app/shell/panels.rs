//! Which panels and dialogs are open, and what room they have left for the board.

use bevy::prelude::*;
use bevy_egui::egui;

use super::notices::Notice;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::options::Options;
use crate::app::platform::system;

/// From this width on there is room for the sidebar.
const WIDE_WINDOW: f32 = 1000.0;
/// Below this width, the window is laid out as on a phone.
const NARROW_WINDOW: f32 = 720.0;

pub(crate) fn plugin(app: &mut App) {
    let are_hidden = app.world().resource::<Options>().is_ambient;
    app.insert_resource(Panels { are_hidden, sidebar: None, dialogs: Vec::new() })
        .init_resource::<Layout>()
        .add_message::<DialogCommand>()
        .add_to_phase(Phase::Commands, open_and_close);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dialog {
    NewBoard,
    Library,
    Drawings,
    World,
    Census,
    Collection,
    Search,
    Clip,
    GoTo,
    Help,
    /// Stands in where the system has no file dialog.
    Path,
    Picture,
    PictureAsCells,
    Gif,
    Palette,
    Description,
    /// Whether a save is to replace what a file holds.
    Replace,
    CloseTab,
    /// Stands in where the system has no dialog for a folder.
    Folder,
    StampName,
}

impl Dialog {
    pub fn of(action: Action) -> Option<Self> {
        Some(match action {
            Action::NewBoard => Self::NewBoard,
            Action::Library => Self::Library,
            Action::Drawings => Self::Drawings,
            Action::World => Self::World,
            Action::Census => Self::Census,
            Action::Collection => Self::Collection,
            Action::Search => Self::Search,
            Action::GoTo => Self::GoTo,
            Action::Help => Self::Help,
            Action::SavePicture => Self::Picture,
            Action::RecordGif => Self::Gif,
            Action::Palette => Self::Palette,
            Action::Describe => Self::Description,
            _ => return None,
        })
    }

    /// Whether it opens with the keyboard in a text field.
    pub fn is_typed_into(self) -> bool {
        matches!(
            self,
            Self::Library
                | Self::World
                | Self::GoTo
                | Self::Path
                | Self::Palette
                | Self::Description
                | Self::Folder
                | Self::StampName
        )
    }

    /// Whether it takes the keyboard and the pointer. The others are used along with the board.
    pub fn is_modal(self) -> bool {
        !matches!(self, Self::Census | Self::Search | Self::PictureAsCells)
    }
}

#[derive(Message, Clone, Copy)]
pub(crate) enum DialogCommand {
    Open(Dialog),
    Close(Dialog),
    CloseAll,
}

#[derive(Resource)]
pub(crate) struct Panels {
    are_hidden: bool,
    /// Whether it is open. Until the player says, that depends on the room.
    sidebar: Option<bool>,
    /// Oldest first.
    dialogs: Vec<Dialog>,
}

impl Panels {
    pub fn are_hidden(&self) -> bool {
        self.are_hidden
    }

    pub fn shows_sidebar(&self, layout: &Layout) -> bool {
        let is_replaced = self.dialogs.iter().any(|dialog| !dialog.is_modal());
        self.sidebar.unwrap_or(layout.window.width() >= WIDE_WINDOW) && !is_replaced
    }

    pub fn is_open(&self, dialog: Dialog) -> bool {
        self.dialogs.contains(&dialog)
    }

    pub fn newest_dialog(&self) -> Option<Dialog> {
        self.dialogs.last().copied()
    }

    fn set(&mut self, dialog: Dialog, is_open: bool) {
        // Those that stay to one side have only one place.
        let makes_way = |open: &Dialog| is_open && (open.is_modal() || !dialog.is_modal());
        self.dialogs.retain(|open| *open != dialog && !makes_way(open));
        if is_open {
            self.dialogs.push(dialog);
        }
    }
}

fn open_and_close(
    (mut panels, layout): (ResMut<Panels>, Res<Layout>),
    mut actions: MessageReader<Action>,
    mut commands: MessageReader<DialogCommand>,
    mut notices: MessageWriter<Notice>,
) {
    for &command in commands.read() {
        match command {
            DialogCommand::Open(dialog) => panels.set(dialog, true),
            DialogCommand::Close(dialog) => panels.set(dialog, false),
            DialogCommand::CloseAll => panels.dialogs.clear(),
        }
    }
    for action in actions.read() {
        if let Some(dialog) = Dialog::of(*action) {
            let is_open = panels.is_open(dialog);
            panels.set(dialog, !is_open);
        } else if *action == Action::Sidebar {
            panels.sidebar = Some(!panels.shows_sidebar(&layout));
            panels.dialogs.retain(|dialog| dialog.is_modal());
        } else if *action == Action::HidePanels {
            panels.are_hidden ^= true;
            if panels.are_hidden && !layout.is_touched() {
                notices.write(Notice::tell(format!("Press {} to bring the panels back.", action.keys())));
            }
        }
    }
}

/// How the panels were last drawn. Positions are in the window's points.
#[derive(Resource, Clone, PartialEq)]
pub(crate) struct Layout {
    pub context: egui::Context,
    /// On whole pixels.
    pub board: egui::Rect,
    pub window: egui::Rect,
    pub pixels_per_point: f32,
    /// The names on the board, which take a click but let the wheel through.
    pub pins: Vec<egui::Rect>,
    /// The part of the board that no question or error covers.
    pub free: egui::Rect,
    /// Where these two float over the board, if they do. Banners keep clear of them.
    pub card: Option<egui::Rect>,
    pub minimap: Option<egui::Rect>,
    /// Likewise, but they keep clear of the banners.
    pub tools: Option<egui::Rect>,
}

impl Default for Layout {
    fn default() -> Self {
        let window = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 720.0));
        Self {
            context: default(),
            board: window,
            window,
            pixels_per_point: 1.0,
            pins: Vec::new(),
            free: window,
            card: None,
            minimap: None,
            tools: None,
        }
    }
}

impl Layout {
    pub fn is_narrow(&self) -> bool {
        self.window.width() < NARROW_WINDOW
    }

    /// Whether all of this part of the window is free board, with nothing floating over it.
    pub fn is_in_plain_sight(&self, rect: egui::Rect) -> bool {
        let mut floating = [self.card, self.minimap, self.tools].into_iter().flatten();
        self.free.contains_rect(rect) && !floating.any(|cover| cover.intersects(rect))
    }

    /// Whether to speak of taps instead of keys.
    pub fn is_touched(&self) -> bool {
        system::has_only_touch() || self.context.input(|input| input.has_touch_screen())
    }

    pub fn has_focus(&self) -> bool {
        self.context.memory(|memory| memory.focused().is_some())
    }

    pub fn is_over_board(&self, point: Vec2) -> bool {
        let point = egui::pos2(point.x, point.y);
        self.board.contains(point)
            && self.context.layer_id_at(point).is_none_or(|layer| layer.order == egui::Order::Background)
    }

    pub fn is_over_pin(&self, point: Vec2) -> bool {
        self.pins.iter().any(|pin| pin.contains(egui::pos2(point.x, point.y)))
    }

    /// The same place in the camera's points.
    pub fn on_board(&self, point: Vec2) -> Vec2 {
        point - Vec2::new(self.board.left(), self.board.top())
    }

    /// A rectangle of the camera's points in the window's.
    pub fn on_screen(&self, rect: bevy::math::Rect) -> egui::Rect {
        egui::Rect::from_min_max(rect.min.to_array().into(), rect.max.to_array().into())
            .translate(self.board.min.to_vec2())
    }

    /// A click beside an open menu only closes it.
    pub fn has_open_menu(&self) -> bool {
        egui::Popup::is_any_open(&self.context)
    }

    pub fn is_typing(&self) -> bool {
        self.context.text_edit_focused()
    }
}
