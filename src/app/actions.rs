//! The one table of actions. Keys, menus, tooltips and the help page are all read from it.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shortcut {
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
}

impl fmt::Display for Shortcut {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ctrl = if cfg!(target_os = "macos") { "Cmd+" } else { "Ctrl+" };
        write!(out, "{}{}{}", if self.ctrl { ctrl } else { "" }, if self.shift { "Shift+" } else { "" }, self.key)
    }
}

macro_rules! actions {
    ($($menu:literal { $($action:ident $label:literal [$($key:literal),*],)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Action { $($($action,)*)* }

        /// Each menu with its actions.
        pub(super) const MENUS: &[(&str, &[Action])] = &[$(($menu, &[$(Action::$action),*])),*];

        impl Action {
            pub fn label(self) -> &'static str {
                match self { $($(Self::$action => $label,)*)* }
            }

            pub fn shortcuts(self) -> impl Iterator<Item = Shortcut> {
                let keys: &[&str] = match self { $($(Self::$action => &[$($key),*],)*)* };
                keys.iter().map(|key| Shortcut::parse(key))
            }
        }
    };
}

actions! {
    "File" {
        NewBoard "New board…" ["Ctrl+N"],
        Library "Pattern library…" ["O"],
        Open "Open…" ["Ctrl+O"],
        Save "Save…" ["Ctrl+S"],
        SavePicture "Save picture…" ["Ctrl+P"],
        RecordGif "Record GIF…" ["Ctrl+G"],
        Quit "Quit" ["Ctrl+Q"],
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
    "Play" {
        PlayPause "Play or pause" ["Space"],
        PlayBackwards "Play backwards" ["Shift+Space"],
        Step "Step" [".", "N"],
        StepBack "Step back" [",", "Shift+N"],
        FastForward "Skip 1,000 generations" ["J"],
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
        Spray "Spray" ["B"],
        Select "Select" ["S"],
        Inspect "Inspect" ["I"],
        Hand "Pan" ["P"],
        Follow "Follow the spaceship" ["T"],
        Census "Census…" ["K"],
    }
    "View" {
        Fit "Fit the pattern" ["F"],
        FitAll "Fit everything" ["Shift+F"],
        AutoFit "Keep fitting" ["A"],
        ZoomIn "Zoom in" ["+", "="],
        ZoomOut "Zoom out" ["-"],
        GoTo "Go to coordinates…" ["G"],
        NextColours "Next colour mode" ["C"],
        NextTheme "Next theme" ["Shift+C"],
        Grid "Grid lines" ["Shift+G"],
        Minimap "Minimap" ["M"],
        HidePanels "Hide the panels" ["H"],
        Fullscreen "Fullscreen" ["F11"],
    }
    "Help" {
        Help "Help and keys…" ["F1", "?"],
    }
}

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        MENUS.iter().flat_map(|(_, actions)| actions.iter().copied())
    }

    pub fn keys(self) -> String {
        self.shortcuts().map(|shortcut| shortcut.to_string()).collect::<Vec<_>>().join("  or  ")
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
                | Self::Faster
                | Self::Slower
        )
    }
}
