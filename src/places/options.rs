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

const LONGEST_REBUILD: Duration = Duration::from_millis(50);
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
    let (recipe, config) = (&place.recipe, &config.clone().with_threads(1).with_max_memory(16 * MOST_BYTES_TO_SHARE));
    if recipe.changes.is_empty()
        && let Some(options) = without_edits(place, config)
    {
        return Some(options);
    }
    if !recipe.is_small() {
        return None;
    }
    // A soup stays one, with its seed and its past.
    let cells =
        (prefer == Prefer::Cells && recipe.start.soup().is_none()).then(|| as_pattern(recipe, config)).flatten();
    let fits = |options: &OptionList| fragment(options).len() <= longest;
    let source = cells.filter(fits).or_else(|| as_drawing(recipe, config).filter(fits))?;
    Some(with_moment(source, place, recipe.generation()))
}

/// None if the place does not fit. A pattern's name and comments are left out: they can tell of the player's files.
pub(crate) fn link_for_picture(place: &Place, config: &Config) -> Option<String> {
    let mut place = Some(place).filter(|place| place.recipe.is_small())?.clone();
    if by_name(&place.recipe.start, config).is_none() {
        place.recipe.start = Pattern { description: Default::default(), ..place.recipe.start.into_pattern() }.into();
    }
    let link = fragment(&with_edits(&place, Prefer::Edits, LONGEST_LINK, config)?);
    (link.len() <= LONGEST_LINK).then(|| format!("#{link}"))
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

/// The cells right after the last edit.
fn as_pattern(recipe: &Recipe, config: &Config) -> Option<OptionList> {
    let (mut recipe, mut rle) = (recipe.clone(), Vec::new());
    recipe.shortcut.take_if(|(board, _)| board.bytes() > MOST_BYTES_TO_SHARE);
    let control = Control::new().giving_up_after(LONGEST_REBUILD);
    let mut pattern = recipe.rebuild(config, &control).ok()??;
    pattern.description.comments.clear();
    pattern.write(Format::Rle, &mut rle, config, &control).ok()?;
    Some(vec![("pattern", String::from_utf8(rle).ok()?.trim_end().into())])
}

fn as_drawing(recipe: &Recipe, config: &Config) -> Option<OptionList> {
    let mut bytes = Vec::new();
    recipe_file::write(recipe, None, &mut bytes, config).ok()?;
    Some(vec![("drawing", BASE64_URL_SAFE_NO_PAD.encode(bytes))])
}
