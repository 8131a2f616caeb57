//! Long work on a snapshot. A job is plain data, so that a thread or a worker can do it.

use anyhow::Result;

use super::files::FileAccess;
use crate::engine::{Config, Control};

pub(crate) trait Job: Send + 'static {
    type Output: Send + 'static;

    fn run(self, files: &dyn FileAccess, config: &Config, control: &Control) -> Result<Self::Output>;
}
