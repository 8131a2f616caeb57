//! The one table of actions. Keys, menus, tooltips and the help page are all read from it.

use std::collections::VecDeque;
use std::fmt;

use bevy::prelude::*;

use crate::app::frame::{AddToPhase, Phase};
use crate::app::platform::{GuardedCall, system};
use crate::plugins::{Editor, FrameWanted, LifeBoard, Tool};

pub(crate) const TOOLS: [(Tool, Action); 9] = [
    (Tool::Draw, Action::Draw),
    (Tool::Erase, Action::Erase),
    (Tool::Line, Action::Line),
    (Tool::Rectangle, Action::Rectangle),
    (Tool::Fill, Action::Fill),
    (Tool::Spray, Action::Spray),
    (Tool::Select, Action::Select),
    (Tool::Inspect, Action::Inspect),
    (Tool::Hand, Action::Hand),
];

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<ActionQueue>()
        .add_message::<Asked>()
        .add_message::<Action>()
        .add_message::<HoldActions>()
        .add_to_phase(Phase::Actions, let_through);
}

/// From a key, a menu or a button. It comes back as an [`Action`] when its turn has come.
#[derive(Message)]
pub(crate) struct Asked(pub Action);

/// Keeps the actions waiting for another frame, since the tab that they are meant for is not in front yet.
#[derive(Message)]
pub(crate) struct HoldActions;

#[derive(Resource, Default, Deref)]
pub(crate) struct ActionQueue(VecDeque<Action>);

/// Different actions go to different plugins, so only one a frame keeps them in order.
fn let_through(
    mut queue: ResMut<ActionQueue>,
    (mut asked, mut holds): (MessageReader<Asked>, MessageReader<HoldActions>),
    mut actions: MessageWriter<Action>,
    (editor, board): (Res<Editor>, Res<LifeBoard>),
    mut frames: MessageWriter<FrameWanted>,
) {
    queue.0.extend(asked.read().map(|asked| asked.0));
    let is_held = holds.read().count() > 0;
    // An undo must not overtake the "select all, delete" before it.
    let must_wait = is_held || (editor.is_waiting() && !board.is_on_long_journey());
    let is_urgent = || queue.iter().any(|action| matches!(action, Action::Quit | Action::Cancel));
    if must_wait && !is_urgent() {
        frames.write(FrameWanted(std::time::Duration::from_millis(100)));
    } else if let Some(first) = queue.0.pop_front() {
        let repeats = std::iter::from_fn(|| queue.0.pop_front_if(|next| *next == first && first.repeats()));
        actions.write_batch([first].into_iter().chain(repeats));
        frames.write(FrameWanted::NOW);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shortcut {
    pub ctrl: bool,
    pub shift: bool,
    /// A capital letter, a symbol, or the name of a key.
    pub key: &'static str,
}

impl Shortcut {
    fn parse(text: &'static str) -> Self {
        let (ctrl, text) = text.strip_prefix("Ctrl+").map_or((false, text), |rest| (true, rest));
        let (shift, key) = text.strip_prefix("Shift+").map_or((false, text), |rest| (true, rest));
        Self { ctrl, shift, key }
    }

    /// With Ctrl as with Cmd, a Mac takes these to search, or to change the keyboard or the program.
    fn is_reserved_by_macos(self, is_mac: bool) -> bool {
        is_mac && self.ctrl && matches!(self.key, "Space" | "Tab")
    }

    fn is_free(self) -> bool {
        system::is_free(self.ctrl, self.shift, self.key) && !self.is_reserved_by_macos(system::is_mac())
    }
}

pub(crate) fn ctrl_name() -> &'static str {
    if system::is_mac() { "Cmd" } else { "Ctrl" }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.ctrl {
            write!(out, "{}+", ctrl_name())?;
        }
        write!(out, "{}{}", if self.shift { "Shift+" } else { "" }, self.key)
    }
}

macro_rules! actions {
    ($($menu:literal { $($action:ident $label:literal [$($key:literal),*],)* })*) => {
        #[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Action { $($($action,)*)* }

        const MENUS: &[(&str, &[Action])] = &[$(($menu, &[$(Action::$action),*])),*];

        impl Action {
            pub fn label(self) -> &'static str {
                match self { $($(Self::$action => $label,)*)* }
            }

            pub fn shortcuts(self) -> impl Iterator<Item = Shortcut> {
                let keys: &[&str] = match self { $($(Self::$action => &[$($key),*],)*)* };
                keys.iter().map(|key| Shortcut::parse(key)).filter(|own| own.is_free())
            }
        }
    };
}

actions! {
    "File" {
        NewBoard "New board…" ["Ctrl+N"],
        Library "Pattern library…" ["O"],
        Open "Open…" ["Ctrl+O"],
        Drawings "Unsaved drawings…" ["Ctrl+Shift+O"],
        Reload "Reload the file" ["F5"],
        Save "Save" ["Ctrl+S"],
        SaveAs "Save as…" ["F12"],
        SaveSelection "Save selection…" ["Ctrl+Shift+S"],
        Describe "Name and comments…" ["Shift+I"],
        SavePicture "Save picture…" ["Ctrl+P"],
        RecordGif "Record GIF…" ["Ctrl+G"],
        RecordClip "Record a clip…" ["Shift+P"],
        ExportCollection "Export the collection…" [],
        ImportCollection "Import a collection…" [],
        Quit "Quit" ["Ctrl+Q"],
    }
    "Tabs" {
        NewTab "New tab" ["Ctrl+T", "Shift+T"],
        NextTab "Next tab" ["Ctrl+Tab", "PageDown"],
        PreviousTab "Previous tab" ["Ctrl+Shift+Tab", "PageUp"],
        CloseTab "Close the tab" ["Ctrl+W"],
    }
    "Edit" {
        Undo "Undo" ["Ctrl+Z"],
        Redo "Redo" ["Ctrl+Shift+Z", "Ctrl+Y"],
        Cut "Cut" ["Ctrl+X"],
        Copy "Copy" ["Ctrl+C"],
        Paste "Paste" ["Ctrl+V"],
        SelectAll "Select all" ["Ctrl+A"],
        Cancel "Deselect or cancel" ["Escape"],
        ClearInside "Clear inside" ["Delete", "Backspace"],
        ClearOutside "Clear outside" ["Shift+Delete"],
        RandomFill "Random fill" ["Ctrl+F"],
        RotateClockwise "Rotate clockwise" [">"],
        RotateAnticlockwise "Rotate anticlockwise" ["<"],
        FlipX "Flip left to right" ["X"],
        FlipY "Flip top to bottom" ["Y"],
    }
    "Build" {
        Glider "Pick up a glider" ["Q"],
        KeepStamp "Keep as a stamp…" ["Shift+Q"],
        Toggle "Toggle or place at the cursor" ["Enter"],
        NextPhase "Next phase" ["}"],
        PreviousPhase "Previous phase" ["{"],
        AdvanceInside "Advance the selection" ["Ctrl+Space", ")"],
        AdvanceOutside "Advance all but the selection" ["Ctrl+Shift+Space", "("],
        Ripples "Ripples of my edits" ["Z"],
        LastEdit "Back to my last edit" ["Shift+Z"],
        ReplayEdit "Replay my last edit" ["Shift+R"],
        FindExplosive "Find the most explosive cell in view" ["Shift+X"],
    }
    "Play" {
        PlayPause "Play or pause" ["Space"],
        PlayBackwards "Play backwards" ["Shift+Space"],
        Step "Step" [".", "N"],
        StepBack "Step back" [",", "Shift+N"],
        FastForward "Fast-forward" ["Ctrl+J"],
        Skip "Skip 1,000 generations" ["J"],
        RunUntilSettled "Run until settled" ["Shift+J"],
        Reset "Back to the start" ["Home", "Ctrl+R"],
        Faster "Faster" ["]"],
        Slower "Slower" ["["],
        Random "New random soup" ["R"],
        Clear "Clear the board" ["Ctrl+Delete"],
        World "Rule and board…" ["U"],
    }
    "Tools" {
        Draw "Draw" ["D"],
        Erase "Erase" ["E"],
        Line "Line" ["L"],
        Rectangle "Rectangle" ["Shift+D"],
        Fill "Fill" ["Shift+B"],
        Spray "Spray" ["B"],
        Select "Select" ["S"],
        Inspect "Inspect" ["I"],
        Hand "Pan" ["P"],
        Follow "Follow the spaceship" ["T"],
        Census "Census…" ["K"],
    }
    "Explore" {
        NextLandmark "Next landmark" ["W"],
        NextFire "Next fire" ["V"],
        Landmarks "Show landmarks" ["Shift+L"],
        WatchItForm "Watch it form" ["Shift+W"],
        CopyPredecessor "Copy predecessor" [],
        RecordBirth "Clip of its birth" [],
        Collection "Collection…" ["Shift+O"],
        Search "Search soups…" ["Shift+S"],
        Bookmark "Bookmark this place" ["Ctrl+B"],
        CopyLink "Copy link" ["Shift+K"],
        CopyCommand "Copy command" ["Ctrl+Shift+C"],
    }
    "View" {
        Fit "Fit the pattern" ["F"],
        FitAll "Fit everything" ["Shift+F"],
        AutoFit "Keep fitting" ["A"],
        ZoomIn "Zoom in" ["+", "="],
        ZoomOut "Zoom out" ["-"],
        GoTo "Go to coordinates…" ["G"],
        NextColours "Next colour mode" ["C"],
        Explain "Explain each cell" ["Shift+E"],
        NextTheme "Next theme" ["Shift+C"],
        Grid "Grid lines" ["Shift+G"],
        Minimap "Minimap" ["M"],
        Legend "Legend" ["Shift+M"],
        Sidebar "Sidebar" ["Shift+H"],
        HidePanels "Hide the panels" ["H"],
        Fullscreen "Fullscreen" ["F11"],
        LessMotion "Less motion" [],
    }
    "Help" {
        Palette "Search all actions…" ["Ctrl+K", "/"],
        Help "Help and keys…" ["F1", "?"],
        Opening "Replay the opening" [],
    }
}

/// Each menu with its actions.
pub(crate) fn menus() -> impl ExactSizeIterator<Item = (&'static str, impl Iterator<Item = Action>)> {
    let exists = |action: &Action| match action {
        Action::Quit => system::CAN_QUIT,
        Action::Fullscreen => system::can_fill_screen(),
        Action::Reload => system::KNOWS_PATHS,
        _ => true,
    };
    MENUS.iter().map(move |&(title, actions)| (title, actions.iter().copied().filter(exists)))
}

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        menus().flat_map(|(_, actions)| actions)
    }

    pub fn keys(self) -> String {
        self.shortcuts().map(|shortcut| shortcut.to_string()).collect::<Vec<_>>().join("  or  ")
    }

    pub fn guarded_call(self) -> Option<GuardedCall> {
        Some(match self {
            Self::Cut | Self::Copy | Self::CopyLink | Self::CopyCommand | Self::CopyPredecessor => GuardedCall::Copy,
            Self::Paste => GuardedCall::Paste,
            Self::Open | Self::ImportCollection => GuardedCall::PickFile,
            Self::Fullscreen => GuardedCall::Fullscreen,
            _ => return None,
        })
    }

    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        matches!(
            self,
            Self::Step
                | Self::StepBack
                | Self::ZoomIn
                | Self::ZoomOut
                | Self::Undo
                | Self::Redo
                | Self::NextPhase
                | Self::PreviousPhase
                | Self::AdvanceInside
                | Self::AdvanceOutside
                | Self::Faster
                | Self::Slower
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_action_with_a_key_has_one_that_a_mac_leaves_to_us() {
        for action in Action::all().filter(|action| action.shortcuts().next().is_some()) {
            assert!(action.shortcuts().any(|shortcut| !shortcut.is_reserved_by_macos(true)), "{action:?}");
        }
    }
}
