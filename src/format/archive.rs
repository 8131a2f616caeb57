//! A Golly zip: its first pattern, under the rule files beside it. Its scripts are never run.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::error::Result;
use super::header::Header;
use super::lines::{FREE_EXPANSION, Lines, MOST_EXPANSION};
use super::{detect, rule_files};
use crate::engine::error::invalid;
use crate::engine::rule::table::LONGEST_TEXT;
use crate::engine::{Config, Control, Pattern};

pub(super) const MAGIC: &[u8] = b"PK\x03\x04";
const MOST_BYTES: u64 = 256 << 20;
const SCRIPTS: [&str; 3] = ["lua", "py", "pl"];
const PATTERNS: [&str; 8] = ["rle", "mc", "cells", "lif", "life", "mcl", "gz", ""];

pub(super) fn read(input: impl Read, config: &Config, control: &Control) -> Result<Pattern> {
    let mut bytes = Vec::new();
    if input.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES.min(config.max_memory) {
        invalid("a zip archive can have at most 256 MiB, within the memory budget: unpack it first")?;
    }
    let damaged = |error: zip::result::ZipError| io::Error::other(format!("the zip archive cannot be read ({error})"));
    let mut archive = ZipArchive::new(Cursor::new(&bytes)).map_err(damaged)?;
    let (mut patterns, mut rules, mut has_script) = (Vec::new(), Vec::<String>::new(), false);
    for index in 0..archive.len() {
        control.check()?;
        let path = archive.name_for_index(index).unwrap_or_default().to_owned();
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
        match name.rsplit_once('.').map_or("", |(_, ending)| ending) {
            _ if name.is_empty() || name.starts_with('.') || name.contains("readme") || name.starts_with("licen") => {}
            "rule" if rules.iter().map(String::len).sum::<usize>() > LONGEST_TEXT => {
                invalid("its rule files have more than 16 MiB")?
            }
            "rule" => rules.push(rule_files::read_text(archive.by_index(index).map_err(damaged)?)?),
            ending if PATTERNS.contains(&ending) => patterns.push((index, path)),
            ending => has_script |= SCRIPTS.contains(&ending),
        }
    }
    let Some((index, path)) = patterns.first() else { return Ok(invalid("this zip archive has no pattern file")?) };
    let mut header = Header::new(config.clone(), rules);
    if patterns.len() > 1 {
        header.notice(format!("of the {} patterns in the archive, only {path:?} was opened", patterns.len()));
    }
    header.notices.extend(has_script.then(|| "the archive's script was not run".into()));
    let entry = archive.by_index(*index).map_err(damaged)?;
    let length = entry.size();
    if length > FREE_EXPANSION.max(bytes.len() as u64 * MOST_EXPANSION) {
        invalid(format!("this zip archive expands more than {MOST_EXPANSION} times: unpack it first"))?;
    }
    // An entry that is longer than it says must not pass for a whole one.
    let mut entry = entry.take(length + 1);
    let pattern = detect::read(Lines::new(&mut entry, Some(length), config, control)?, header, config)?;
    if entry.limit() == 0 { Err(io::Error::other("the zip archive is damaged").into()) } else { Ok(pattern) }
}
