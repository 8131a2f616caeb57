//! A Golly zip: its first pattern, under the rule files beside it. Its scripts are never run.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::error::Result;
use super::header::Header;
use super::lines::{FREE_EXPANSION, Lines, MOST_EXPANSION};
use super::read_options::ReadOptions;
use super::{any_text, rule_files};
use crate::engine::error::{afford, invalid};
use crate::engine::{self, Config, Control, Error, Pattern};

pub(super) const MAGIC: &[u8] = b"PK\x03\x04";
const MOST_BYTES: u64 = 256 << 20;
const SCRIPTS: [&str; 3] = ["lua", "py", "pl"];
const PATTERNS: [&str; 8] = ["rle", "mc", "cells", "lif", "life", "mcl", "gz", ""];

/// An archive is held whole, with an index of its entries, beside the cells that are read from it.
const GROWTH: u64 = 4;
/// Enough of a rule file to hold its name.
const FIRST_BYTES: u64 = 1000;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

fn damaged(error: zip::result::ZipError) -> io::Error {
    io::Error::other(format!("the zip archive cannot be read ({error})"))
}

fn check_length(length: u64, config: &Config) -> engine::error::Result<()> {
    if length > MOST_BYTES {
        return invalid("a zip archive can have at most 256 MiB: unpack it first");
    }
    afford((length * GROWTH).into(), config.max_memory).or_else(|error| invalid(format!("{error}: unpack it first")))
}

/// The rule file that has this name, or else one that gives itself this name. No other is read whole.
fn rule_text(
    mut archive: Archive,
    rules: &[(usize, String)],
    name: &str,
    config: &Config,
) -> engine::error::Result<Option<String>> {
    let mut read = |index: usize, most: u64| {
        let entry = archive.by_index(index).map_err(|error| Error::Invalid(damaged(error).to_string()))?;
        rule_files::read_text(entry.take(most), config)
    };
    let file_name = format!("{name}.rule");
    let found = rules.iter().find(|(_, own)| own.eq_ignore_ascii_case(&file_name)).or_else(|| {
        rules.iter().find(|(index, _)| read(*index, FIRST_BYTES).is_ok_and(|text| rule_files::is_named(&text, name)))
    });
    found.map(|(index, _)| read(*index, u64::MAX)).transpose()
}

pub(super) fn read(
    input: impl Read,
    length: Option<u64>,
    options: &ReadOptions,
    config: &Config,
    control: &Control,
) -> Result<Pattern> {
    check_length(length.unwrap_or(0), config)?;
    let mut bytes = Vec::new();
    input.take(MOST_BYTES.min(config.max_memory / GROWTH) + 1).read_to_end(&mut bytes)?;
    check_length(bytes.len() as u64, config)?;
    let mut archive = ZipArchive::new(Cursor::new(&bytes[..])).map_err(damaged)?;
    let (mut patterns, mut rules, mut has_script) = (Vec::new(), Vec::new(), false);
    for index in 0..archive.len() {
        control.check()?;
        let path = archive.name_for_index(index).unwrap_or_default().to_owned();
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
        match name.rsplit_once('.').map_or("", |(_, ending)| ending) {
            _ if name.is_empty() || name.starts_with('.') || name.contains("readme") || name.starts_with("licen") => {}
            "rule" => rules.push((index, name)),
            ending if PATTERNS.contains(&ending) => patterns.push((index, path)),
            ending => has_script |= SCRIPTS.contains(&ending),
        }
    }
    // As a rule file does, an archive of them alone opens as an empty board.
    let Some((index, path)) = patterns.first().or(rules.first()) else {
        return Ok(invalid("this zip archive has neither a pattern nor a rule file")?);
    };
    let for_rules = archive.clone();
    let archived = |name: &str| rule_text(for_rules.clone(), &rules, name, config);
    let mut header = Header::new(config.clone(), options);
    header.rule_files.archived = Some(&archived);
    if patterns.len() > 1 {
        header.notice(format!("of the {} patterns in the archive, only {path:?} was opened", patterns.len()));
    }
    if patterns.is_empty() && rules.len() > 1 {
        header.notice(format!("of the {} rules in the archive, only {path:?} was opened", rules.len()));
    }
    if has_script {
        header.notices.push("the archive's script was not run".into());
    }
    let entry = archive.by_index(*index).map_err(damaged)?;
    let length = entry.size();
    if length > FREE_EXPANSION.max(bytes.len() as u64 * MOST_EXPANSION) {
        invalid(format!("this zip archive expands more than {MOST_EXPANSION} times: unpack it first"))?;
    }
    // An entry that is longer than it says must not pass for a whole one.
    let mut entry = entry.take(length + 1);
    let pattern = any_text::read(Lines::new(&mut entry, Some(length), config, control)?, header, config)?;
    if entry.limit() == 0 { Err(io::Error::other("the zip archive is damaged").into()) } else { Ok(pattern) }
}
