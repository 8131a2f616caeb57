//! The place that a file stands for: the start of a pattern file or a picture, or what one of our own pictures carries.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

use super::link::{LONGEST_LINK, Link};
use crate::engine::error::afford;
use crate::engine::{Config, Control};
use crate::format::ReadOptions;
use crate::history::Place;
use crate::picture::carried_link;

/// A pattern's rule table may be beside it.
pub(crate) fn open(path: &Path, reading: &ReadOptions, config: &Config, control: &Control) -> Result<Place> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    read(file, Some(length), &reading.clone().beside(path), config, control)
}

/// A `length` lets progress be reported.
pub(crate) fn read(
    mut input: impl Read,
    length: Option<u64>,
    reading: &ReadOptions,
    config: &Config,
    control: &Control,
) -> Result<Place> {
    let mut bytes = Vec::new();
    input.by_ref().take(carried_link::SIGNATURE_BYTES).read_to_end(&mut bytes)?;
    if !carried_link::is_picture(&bytes) {
        return Ok(reading.read_with_length(bytes.as_slice().chain(input), length, config, control)?.into());
    }
    input.take(config.max_memory).read_to_end(&mut bytes)?;
    afford(bytes.len() as u128, config.max_memory)?;
    let Some(text) = carried_link::read(&bytes, LONGEST_LINK + 1).context("the picture is damaged")? else {
        let mut pattern = reading.read(&bytes[..], config, control)?;
        // It may be one of ours, whose place a chat program has taken out.
        pattern.description.add_notice("this picture carries no place, so its dark pixels were taken for cells".into());
        return Ok(pattern.into());
    };
    // Like a bookmark, it spells out its rule and its seed, and has no say in how the program runs.
    let link = Link::parse(text.trim_start_matches('#')).map(|link| link.with_overrides(reading.overrides));
    link.and_then(|link| link.place(config)).context("the picture's place cannot be used")
}
