//! Where the player's files are.

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use crate::engine::{Config, Control, Pattern};
use crate::format::ReadOptions;

pub(crate) trait FileAccess {
    fn open(&self, path: &Path, reading: &ReadOptions, config: &Config, control: &Control) -> Result<Pattern>;
    /// A failure leaves no file, and harms no older one.
    fn save(&self, path: &Path, write: &mut dyn FnMut(&mut dyn Write) -> Result<()>) -> Result<()>;
}
