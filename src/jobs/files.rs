//! Where the player's files are.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::Result;

use crate::format::ReadOptions;

pub(crate) trait FileAccess {
    /// With its length.
    fn open(&self, path: &Path) -> Result<(Box<dyn Read>, u64)>;
    /// Lets a pattern find the rule table beside it, where there are folders.
    fn with_rule_folder_of(&self, path: &Path, reading: ReadOptions) -> ReadOptions;
    /// A failure leaves no file, and harms no older one.
    fn save(&self, path: &Path, write: &mut dyn FnMut(&mut dyn Write) -> Result<()>) -> Result<()>;
}
