//! How a pattern file is to be understood.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::engine::{Board, Overrides, Rule};

/// How a pattern file is to be understood. The default takes it at its word.
///
/// ```
/// use lifescope::{Config, Control, ReadOptions};
///
/// let options = ReadOptions::default().with_rule_folder("my-rules").with_rule("B36/S23".parse()?);
/// let pattern = options.read(&b"x = 3, y = 1, rule = Unheard-of\n3o!"[..], &Config::default(), &Control::new())?;
/// assert_eq!(pattern.rule().to_string(), "B36/S23");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ReadOptions {
    pub(crate) overrides: Overrides,
    pub(crate) rule_folders: Vec<PathBuf>,
    /// That of the pattern's file.
    pub(crate) own_folder: Option<PathBuf>,
    pub(crate) picture: PictureOptions,
}

impl ReadOptions {
    /// Also looks in this folder for the `.rule` file that a pattern names.
    #[must_use]
    pub fn with_rule_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.rule_folders.push(folder.into());
        self
    }

    /// Uses this rule instead of the file's own, which then need not be one that is known.
    #[must_use]
    pub fn with_rule(mut self, rule: Rule) -> Self {
        self.overrides.rule = Some(rule);
        self
    }

    /// Uses this board instead of the file's own, which then cuts off no cells.
    #[must_use]
    pub fn with_board(mut self, board: Board) -> Self {
        self.overrides.board = Some(board);
        self
    }

    /// Looks for rule files in the folder of `file` first, and in those above it last.
    pub(crate) fn beside(mut self, file: &Path) -> Self {
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty());
        self.rule_folders.insert(0, self.own_folder.insert(folder.unwrap_or(Path::new(".")).into()).clone());
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PictureOptions {
    /// A cell is alive where the picture's brightness, from 0 to 255, is below this.
    pub threshold: u8,
    /// In cells. None for a cell for each pixel, up to the largest size.
    pub width: Option<u32>,
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self { threshold: 128, width: None }
    }
}
