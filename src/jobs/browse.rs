//! Reads the files of a folder for the library: a picture and some words of each.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::files::FileAccess;
use super::job::Job;
use crate::engine::{Config, Control, Engine, Error, Pattern, Universe};
use crate::format::ReadOptions;
use crate::format::advice::engine_error_in;
use crate::picture::thumbnail::Thumbnail;

/// For one file. A larger one is listed without a picture, and can still be opened.
const MOST_BYTES: u64 = 64 << 20;
const LONGEST_READ: Duration = Duration::from_secs(2);
const TEXELS: u64 = 64;
/// Of the comments that are searched.
const MOST_CHARACTERS: usize = 4000;

#[derive(Serialize, Deserialize)]
pub(crate) struct Summarise {
    pub paths: Vec<PathBuf>,
    pub reading: ReadOptions,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Summary {
    pub name: Option<String>,
    pub author: Option<String>,
    /// Their beginning, on one line.
    pub comments: String,
    pub rule: String,
    pub population: u128,
    pub thumbnail: Arc<Thumbnail>,
}

impl Summary {
    pub fn of(pattern: &Pattern, config: &Config, control: &Control) -> Result<Self> {
        let (universe, description) = (Universe::new(pattern, config, control)?, &pattern.description);
        let words = description.comments.iter().flat_map(|line| line.split_whitespace());
        Ok(Self {
            name: description.name.clone(),
            author: description.author.clone(),
            comments: words.flat_map(|word| word.chars().chain([' '])).take(MOST_CHARACTERS).collect(),
            rule: pattern.rule.to_string(),
            population: universe.population(),
            thumbnail: Thumbnail::of_bulk(&universe, TEXELS).into(),
        })
    }
}

impl Job for Summarise {
    /// For each path, or else why there is none.
    type Output = Vec<Result<Summary, String>>;

    fn run(self, files: &dyn FileAccess, config: &Config, control: &Control) -> Result<Self::Output> {
        let budget = MOST_BYTES.min(config.max_memory);
        let config = &config.clone().with_threads(1).with_engine(Engine::Auto).with_max_memory(budget);
        let summarise = |path: &Path| {
            let (control, reading) = (&control.giving_up_after(LONGEST_READ), self.reading.clone());
            let pattern = files.with_rule_folder_of(path, reading).read(files.open(path)?.0, config, control)?;
            Summary::of(&pattern, config, control)
        };
        let in_words = |error: anyhow::Error| match engine_error_in(&error) {
            Some(Error::Cancelled | Error::Memory { .. }) => "too large for a picture".into(),
            _ => format!("{error:#}"),
        };
        Ok(self.paths.iter().map(|path| summarise(path).map_err(in_words)).collect())
    }
}
