//! Finds the `.rule` file that a pattern names.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::lines::{BYTES_PER_LINE, afford_text, most_text_bytes};
use crate::engine::error::{Result, invalid};
use crate::engine::rule::names::near_miss;
use crate::engine::rule::notation::yields_to_a_table;
use crate::engine::rule::table::{LONGEST_TEXT, Table, is_name};
use crate::engine::{Config, Error, Rule};

/// Gives the text of the rule file with this name, from the archive that a pattern is in.
pub(super) type Archived<'a> = &'a dyn Fn(&str) -> Result<Option<String>>;

/// The rule files that came with a pattern.
#[derive(Default)]
pub(super) struct Enclosed<'a> {
    /// Those in its own text.
    pub texts: Vec<String>,
    pub archived: Option<Archived<'a>>,
    /// That of its file. A collection may keep its rules in one further up.
    pub folder: Option<PathBuf>,
}

/// Where Golly is usually installed.
#[cfg(not(target_family = "wasm"))]
pub(crate) const GOLLY_FOLDERS: [&str; 3] = ["/usr/share/golly", "/usr/local/share/golly", "/Applications/Golly"];

/// The player's own, and those that an installed Golly came with.
fn usual_folders() -> [Vec<PathBuf>; 2] {
    cfg_select! {
        target_family = "wasm" => Default::default(),
        _ => {
            let rules_in = |folders: &[PathBuf]| -> Vec<PathBuf> {
                folders.iter().filter(|folder| folder.is_dir()).map(|folder| folder.join("Rules")).collect()
            };
            let own = directories::ProjectDirs::from("", "", "lifescope").map(|own| own.data_dir().join("rules"));
            let homes = directories::BaseDirs::new().map(|base| [base.home_dir().join(".golly"), base.data_dir().join("Golly")]);
            let installed = GOLLY_FOLDERS.map(PathBuf::from);
            [own.into_iter().chain(homes.iter().flat_map(|homes| rules_in(homes))).collect(), rules_in(&installed)]
        }
    }
}

pub(super) fn read_text(input: impl Read, config: &Config) -> Result<String> {
    let most = LONGEST_TEXT.min(most_text_bytes(config.max_memory));
    let text = super::text::read_text(input, most as u64 + 1).map_err(|error| Error::Invalid(error.to_string()))?;
    afford_text(text.len() + BYTES_PER_LINE * text.matches('\n').count(), config.max_memory)?;
    Ok(text)
}

/// Whether the first line of a rule file gives it this name.
pub(super) fn is_named(text: &str, name: &str) -> bool {
    text.split_whitespace().nth(1).is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// Some rule files hold only colours or icons for a built-in rule.
fn has_transitions(text: &str) -> bool {
    let text = text.to_ascii_uppercase();
    text.contains("@TABLE") || text.contains("@TREE")
}

/// Under the name that it was found by, whatever its first line says: that name is what finds it again.
fn table_called(name: &str, text: &str) -> Result<Rule> {
    match text.split_once("@RULE") {
        Some((before, rest)) if !is_named(&text[before.len()..], name) => {
            let rest = rest.trim_start_matches(|c: char| !"\r\n".contains(c));
            Table::parse(&format!("{before}@RULE {name}{rest}"))
        }
        _ => Table::parse(text),
    }
    .map(Rule::of_table)
}

/// With the `Rules` folder in each, and in `folder` itself.
fn folders_above(folder: &Path) -> Vec<PathBuf> {
    const MOST_STEPS: usize = 4;
    let folder = folder.canonicalize().unwrap_or_default();
    folder.ancestors().take(1 + MOST_STEPS).flat_map(|above| [above.into(), above.join("Rules")]).collect()
}

fn file_in(folders: &[PathBuf], file_name: &str) -> Option<PathBuf> {
    let in_any_case = |folder: &PathBuf| {
        let mut entries = folder.read_dir().ok()?.flatten();
        entries.find(|entry| entry.file_name().eq_ignore_ascii_case(file_name)).map(|entry| entry.path())
    };
    folders
        .iter()
        .flat_map(|folder| [Some(folder.join(file_name)), in_any_case(folder)])
        .flatten()
        .find(|path| path.is_file())
}

/// The rule that `name` stands for. The player's tables go before the `built_in` one.
pub(super) fn find(
    name: &str,
    built_in: Option<Rule>,
    enclosed: &Enclosed,
    given_folders: &[PathBuf],
    config: &Config,
) -> Result<Rule> {
    if let Some(text) = enclosed.texts.iter().find(|text| is_named(text, name) && has_transitions(text)) {
        return table_called(name, text);
    } else if let Some(rule) = built_in.filter(|_| !yields_to_a_table(name)) {
        return Ok(rule);
    }
    let rule_of =
        |text: String| built_in.filter(|_| !has_transitions(&text)).map_or_else(|| table_called(name, &text), Ok);
    if let Some(text) = enclosed.archived.map_or(Ok(None), |archived| archived(name))? {
        return rule_of(text);
    }
    let ([own, installed], file_name) = (usual_folders(), format!("{name}.rule"));
    let folders = [given_folders.to_vec(), own, if built_in.is_some() { Vec::new() } else { installed }].concat();
    let above = || enclosed.folder.as_deref().filter(|_| built_in.is_none()).map(folders_above).unwrap_or_default();
    if is_name(name)
        && let Some(path) = file_in(&folders, &file_name).or_else(|| file_in(&above(), &file_name))
    {
        let file = File::open(&path).map_err(|error| Error::Invalid(error.to_string()));
        let rule = file.and_then(|file| read_text(file, config)).and_then(rule_of);
        return rule.or_else(|error| invalid(format!("cannot use {}: {error}", path.display())));
    }
    built_in.or_else(|| Table::loaded(name).map(Rule::of_table)).ok_or_else(|| {
        let places: String = folders.iter().map(|folder| format!(", nor in {}", folder.display())).collect();
        let hint = near_miss(name).map(|name| format!(" (did you mean {name}?)")).unwrap_or_default();
        Error::Invalid(format!(
            "there is no rule '{name}'{hint}: the rule table {file_name} is not with the pattern{places}"
        ))
    })
}
