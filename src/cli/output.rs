//! What the commands share in reporting results and mistakes.

use std::io::{self, Write};

/// A mistake in the arguments that the parser alone cannot see. Exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Usage(pub String);

/// Says what was kept of work that Ctrl+C cut short. Exits with 130.
#[derive(Debug, thiserror::Error)]
#[error("interrupted: {0}")]
pub(super) struct Interrupted(pub String);

pub(super) fn print_json(report: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(report)?)?)
}

/// Refuses a mistyped output path before the work, not after it.
pub(super) fn check_folder_exists(path: &std::path::Path) -> anyhow::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir());
    folder.map_or(Ok(()), |folder| {
        Err(anyhow::anyhow!("cannot write {}: there is no folder {}", path.display(), folder.display()))
    })
}
