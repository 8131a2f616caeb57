//! Writes a place as the window's options, for a link, a bookmark, a command or a picture. `link.rs` reads them.

use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine as _};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::link::LONGEST_LINK;
use super::recipe_file;
use crate::engine::{Config, Control, Pattern};
use crate::format::Format;
use crate::format::options::{OptionList, soup_options, view_text};
use crate::history::{MOST_BYTES_TO_SHARE, Place, Recipe, are_alike};
use crate::presets::PRESETS;

/// Longer links get cut by mail and chat programs.
pub(crate) const LONGEST_SHARED_SOURCE: usize = 8000;
/// A link is made within a frame, so it has cells in place of edits only up to this [work](Recipe::work_to_replay).
const MOST_WORK_FOR_CELLS: u128 = 1 << 28;
/// For a board whose work is far more than it seemed.
const LONGEST_REBUILD: Duration = Duration::from_secs(3);
/// Chat programs leave a final `!` out of a link, and take `$` and `*` for markup. So do shells.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b',').remove(b'/').remove(b':');

/// What follows a link's `#`.
pub(crate) fn fragment(options: &OptionList) -> String {
    let option = |(name, value): &(&str, String)| match &**value {
        "" => name.to_string(),
        _ => format!("{name}={}", utf8_percent_encode(value, ESCAPED)),
    };
    options.iter().map(option).collect::<Vec<_>>().join("&")
}

/// Cells are readable where a person sees the options, and edits keep the board's past.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Prefer {
    Cells,
    Edits,
}

/// None if the start and the edits would take more than `longest` characters.
pub(crate) fn with_edits(place: &Place, prefer: Prefer, longest: usize, config: &Config) -> Option<OptionList> {
    let (recipe, config) = (&place.recipe, &for_sharing(config));
    if !recipe.has_edits()
        && let Some(options) = without_edits(place, config)
    {
        return Some(options);
    }
    if !recipe.is_small() {
        return None;
    }
    // A soup stays one, with its seed and its past.
    let wants_cells =
        prefer == Prefer::Cells && recipe.start.soup().is_none() && recipe.work_to_replay() <= MOST_WORK_FOR_CELLS;
    let cells = wants_cells.then(|| as_pattern(recipe, config)).flatten();
    let fits = |options: &OptionList| fragment(options).len() <= longest;
    let source = cells.filter(fits).or_else(|| as_drawing(recipe, config).filter(fits))?;
    Some(with_moment(source, place, recipe.generation()))
}

/// None if the place does not fit. Nobody sees what a picture carries, so it carries as little as it can: no name and
/// no comments, which can tell of the player's files, and no cells that were erased. Only a soup needs its edits.
pub(crate) fn link_for_picture(place: &Place, config: &Config) -> Option<String> {
    let (mut place, config) = (Some(place).filter(|place| place.recipe.is_small())?.clone(), &for_sharing(config));
    place.recipe.new_description = None;
    let is_named = by_name(&place.recipe.start, config).is_some();
    if is_named && (place.recipe.changes.is_empty() || place.recipe.start.soup().is_some()) {
        return with_edits(&place, Prefer::Edits, LONGEST_LINK, config)
            .map(|options| format!("#{}", fragment(&options)));
    }
    let cells = after_last_edit(&place.recipe, config)?;
    place.recipe = Recipe::of(Pattern { description: Default::default(), ..cells }.into());
    let link = fragment(&with_moment(as_drawing(&place.recipe, config)?, &place, place.recipe.generation()));
    (link.len() <= LONGEST_LINK).then(|| format!("#{link}"))
}

fn for_sharing(config: &Config) -> Config {
    config.clone().with_threads(1).with_max_memory(16 * MOST_BYTES_TO_SHARE)
}

/// None unless the start is a soup or from the library.
pub(crate) fn without_edits(place: &Place, config: &Config) -> Option<OptionList> {
    by_name(&place.recipe.start, config).map(|source| with_moment(source, place, place.recipe.start.generation))
}

fn with_moment(mut source: OptionList, place: &Place, generation_of_source: u128) -> OptionList {
    source.push(("generations", (place.generation() - generation_of_source).to_string()));
    source.extend(place.moment.view.map(|view| ("view", view_text(view))));
    source
}

fn by_name(start: &Pattern, config: &Config) -> Option<OptionList> {
    if let Some(soup) = start.soup().filter(|_| start.rule.own_table().is_none()) {
        return Some([soup_options(&soup, start.rule, start.board), vec![("seed", soup.seed.to_string())]].concat());
    }
    let preset = PRESETS.iter().find(|preset| preset.pattern.description == start.description)?;
    are_alike(&preset.pattern, start, config).then(|| vec![("preset", preset.id.into())])
}

fn after_last_edit(recipe: &Recipe, config: &Config) -> Option<Pattern> {
    let mut recipe = recipe.clone();
    recipe.shortcut.take_if(|(board, _)| board.bytes() > MOST_BYTES_TO_SHARE);
    recipe.rebuild(config, &Control::new().giving_up_after(LONGEST_REBUILD)).ok()?
}

fn as_pattern(recipe: &Recipe, config: &Config) -> Option<OptionList> {
    let (control, mut rle) = (Control::new().giving_up_after(LONGEST_REBUILD), Vec::new());
    let mut pattern = after_last_edit(recipe, config)?;
    pattern.description.comments.clear();
    pattern.write(Format::Rle, &mut rle, config, &control).ok()?;
    Some(vec![("pattern", String::from_utf8(rle).ok()?.trim_end().into())])
}

fn as_drawing(recipe: &Recipe, config: &Config) -> Option<OptionList> {
    let mut bytes = Vec::new();
    recipe_file::write(recipe, None, &mut bytes, config).ok()?;
    Some(vec![("drawing", BASE64_URL_SAFE_NO_PAD.encode(bytes))])
}
