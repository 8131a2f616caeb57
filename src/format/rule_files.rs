//! Finds the `.rule` file that a pattern names.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use encoding_rs_io::DecodeReaderBytes;

use crate::engine::error::{Result, invalid};
use crate::engine::rule::names::near_miss;
use crate::engine::rule::table::{LONGEST_TEXT, Table};
use crate::engine::{Config, Error, Rule};

/// The player's own, and then those of an installed Golly.
fn usual_folders() -> Vec<PathBuf> {
    cfg_select! {
        target_family = "wasm" => Vec::new(),
        _ => {
            let own = directories::ProjectDirs::from("", "", "lifescope").map(|own| own.data_dir().join("rules"));
            let homes = directories::BaseDirs::new().map(|base| [base.home_dir().join(".golly"), base.data_dir().join("Golly")]);
            let installed = ["/usr/share/golly", "/usr/local/share/golly", "/Applications/Golly"].map(PathBuf::from);
            let gollys = homes.into_iter().flatten().chain(installed).filter(|folder| folder.is_dir());
            own.into_iter().chain(gollys.map(|folder| folder.join("Rules"))).collect()
        }
    }
}

pub(super) fn read_text(input: impl Read) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    DecodeReaderBytes::new(input.take(LONGEST_TEXT as u64 + 1)).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into())
}

/// The one of these texts that defines the rule.
pub(super) fn among<'a>(name: &str, texts: &'a [String]) -> Option<&'a str> {
    let is_named = |text: &&str| text.split_whitespace().nth(1).is_some_and(|own| own.eq_ignore_ascii_case(name));
    texts.iter().map(String::as_str).filter(is_named).find(|text| text.contains("@TABLE") || text.contains("@TREE"))
}

/// `texts` came with the pattern.
pub(super) fn find(name: &str, texts: &[String], config: &Config) -> Result<Rule> {
    if let Some(text) = among(name, texts) {
        return Table::parse(text).map(Rule::of_table);
    }
    let (folders, file_name) = ([config.rule_folders.clone(), usual_folders()].concat(), format!("{name}.rule"));
    let in_any_case = |folder: &PathBuf| {
        let mut entries = folder.read_dir().ok()?.flatten();
        entries.find(|entry| entry.file_name().eq_ignore_ascii_case(&file_name)).map(|entry| entry.path())
    };
    let mut paths = folders.iter().flat_map(|folder| [Some(folder.join(&file_name)), in_any_case(folder)]).flatten();
    if let Some(path) = paths.find(|path| path.is_file()) {
        let text = File::open(&path).and_then(read_text).map_err(|error| Error::Invalid(error.to_string()));
        let table = text.and_then(|text| Table::parse(&text));
        return table.map(Rule::of_table).or_else(|error| invalid(format!("cannot use {}: {error}", path.display())));
    }
    Table::loaded(name).map(Rule::of_table).ok_or_else(|| {
        let places: String = folders.iter().map(|folder| format!(", nor in {}", folder.display())).collect();
        let hint = near_miss(name).map(|name| format!(" (did you mean {name}?)")).unwrap_or_default();
        Error::Invalid(format!(
            "there is no rule '{name}'{hint}: the rule table {file_name} is not after the pattern{places}"
        ))
    })
}
