//! What the commands share in reporting results and mistakes.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::progress;
use crate::engine::{Config, Pattern};
use crate::format::Format;

/// A mistake in the arguments that the parser alone cannot see. Exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Usage(pub String);

/// Says what was kept of work that Ctrl+C cut short. Exits with 130.
#[derive(Debug, thiserror::Error)]
#[error("interrupted: {0}")]
pub(super) struct Interrupted(pub String);

pub(super) fn print_json(report: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(report)?)?)
}

/// Refuses a mistyped output path before the work, not after it.
pub(super) fn check_folder_exists(path: &Path) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir());
    folder.map_or(Ok(()), |folder| {
        Err(anyhow::anyhow!("cannot write {}: there is no folder {}", path.display(), folder.display()))
    })
}

/// Where `--output` sends a pattern.
#[derive(Clone, Copy)]
pub(super) enum Destination<'a> {
    Nowhere,
    StandardOutput,
    File(&'a Path),
}

impl<'a> Destination<'a> {
    pub fn new(output: Option<&'a Path>) -> Result<Self> {
        let Some(path) = output else { return Ok(Self::Nowhere) };
        if path == Path::new("-") {
            return Ok(Self::StandardOutput);
        }
        Format::of_path(path).map_err(|error| Usage(format!("cannot write {}: {error}", path.display())))?;
        check_folder_exists(path).map(|()| Self::File(path))
    }

    pub fn write(self, pattern: &Pattern, config: &Config) -> Result<()> {
        progress::with_bar("saving", |control| match self {
            Self::Nowhere => Ok(()),
            Self::StandardOutput => Ok(pattern.write(Format::Rle, io::stdout().lock(), config, control)?),
            Self::File(path) => {
                pattern.save(path, config, control).with_context(|| format!("cannot write {}", path.display()))
            }
        })
    }

    /// As JSON or in `words`, and never mixed with the pattern.
    pub fn report(self, report: &impl serde::Serialize, as_json: bool, words: &str) -> Result<()> {
        match (as_json, self) {
            (true, Self::StandardOutput) => writeln!(io::stderr(), "{}", serde_json::to_string(report)?)?,
            (true, _) => print_json(report)?,
            (false, Self::StandardOutput) => {}
            (false, _) => writeln!(io::stdout(), "{words}")?,
        }
        Ok(())
    }
}
