//! An autosave's two forms: the cells as an ordinary macrocell file, or else a recipe.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::app::documents::damaged::{is_damage, set_aside};
use crate::app::platform::storage;
use crate::engine::{Blend, Cells, Config, Control, Engine, Error, Rule, Universe};
use crate::format::{Format, FormatError};
use crate::history::{Change, Edit, Place, Recipe};
use crate::picture::thumbnail::Thumbnail;
use crate::places::recipe_file::{self, Unreadable};

const CELLS: &str = "mc.gz";
const RECIPE: &str = "json.gz";
pub(super) const ENDINGS: [&str; 2] = [CELLS, RECIPE];

/// A drawing whose cells take longer to make again is kept as its recipe.
const LONGEST_REBUILD: Duration = Duration::from_secs(3);
/// In cells times generations: an 8192x8192 soup up to about generation 60,000.
const LONGEST_REPLAY: u128 = 1 << 42;
/// In a browser, a preview holds up the page.
const LONGEST_PREVIEW: Duration = Duration::from_millis(300);
const PREVIEW_TEXELS: u64 = 128;

/// An autosave's file, before it has a name.
pub(super) struct Encoded {
    pub ending: &'static str,
    pub bytes: Vec<u8>,
}

/// Its recipe is far smaller than its cells, and keeps its past.
fn is_soup_that_replays_soon(recipe: &Recipe) -> bool {
    recipe.start.soup().is_some() && recipe.work_to_replay() <= LONGEST_REPLAY
}

/// None if it is plainly too large for the storage.
pub(super) fn encode(Place { recipe, moment }: &Place, config: &Config) -> Result<Option<Encoded>> {
    if recipe.is_large && !storage::IS_ROOMY {
        return Ok(None);
    }
    // The engine's threads are for the board that is on the screen.
    let (config, control) = (&config.clone().with_threads(1).with_engine(Engine::Auto), Control::new());
    let rebuild = || recipe.rebuild(config, &control.for_at_most(LONGEST_REBUILD)).ok().flatten();
    let cells =
        if recipe.is_large || !storage::IS_ROOMY || is_soup_that_replays_soon(recipe) { None } else { rebuild() };
    let mut file = Encoded { ending: if cells.is_some() { CELLS } else { RECIPE }, bytes: Vec::new() };
    match cells {
        Some(pattern) => pattern.write_file((Format::Macrocell, true), &mut file.bytes, config, &control)?,
        None => recipe_file::write(recipe, moment.view, &mut file.bytes, config)?,
    }
    Ok(Some(file))
}

fn read(path: &Path, config: &Config, control: &Control) -> Result<Place, Unreadable> {
    if path.to_string_lossy().ends_with(RECIPE) {
        recipe_file::read(|| storage::open(path), config, control)
    } else {
        let cells = crate::engine::Pattern::open(path, config, control)?.without_notice();
        Ok(Place { recipe: Recipe::of(cells.into()), ..Place::default() })
    }
}

pub(crate) fn read_or_set_aside(path: &Path, config: &Config, control: &Control) -> Result<Place> {
    match read(path, config, control) {
        Ok(place) => Ok(Place { recipe: Recipe { has_drawn_start: true, ..place.recipe }, ..place }),
        Err(Unreadable::Format(FormatError::Engine(error @ (Error::Cancelled | Error::Memory { .. })))) => {
            Err(error.into())
        }
        Err(newer @ Unreadable::Newer) => Err(newer.into()),
        Err(_) if storage::modified(path).is_none() => {
            bail!("That drawing has been restored or discarded in another window.")
        }
        Err(Unreadable::Format(FormatError::Io(error))) if !is_damage(&error) => {
            bail!("cannot read {}: {error}", path.display())
        }
        Err(cause) => bail!("The autosave is damaged ({cause}). It was set aside as {}.", set_aside(path)?.display()),
    }
}

/// What tells one autosave from another.
pub(crate) struct Preview {
    pub name: Option<String>,
    pub rule: Rule,
    pub generation: u128,
    /// None for a soup or a board that is slow to make again, whose picture shows only the cells that were drawn.
    pub population: Option<u128>,
    pub thumbnail: Arc<Thumbnail>,
}

pub(crate) fn preview(path: &Path, config: &Config, control: &Control) -> Result<Preview> {
    let recipe = read(path, config, control)?.recipe;
    let (mut rule, mut drawn) = (recipe.start.rule, Cells::default());
    for (_, change) in &recipe.changes {
        match &**change {
            Change::Edit(Edit::Blend(cells, blend)) => drawn.blend(cells, *blend),
            Change::Edit(Edit::Replace(rect, cells)) => {
                drawn.drain(*rect, |_| {});
                drawn.blend(cells, Blend::Or);
            }
            Change::World(new, _) => rule = *new,
            _ => {}
        }
    }
    let config = &config.clone().with_engine(Engine::Auto);
    // In a picture of a whole soup, nobody would find their edits.
    let board = match recipe.changes[..] {
        [] => Some(recipe.start.clone()),
        _ if recipe.start.soup().is_some() => None,
        _ => recipe.rebuild(config, &control.giving_up_after(LONGEST_PREVIEW)).ok().flatten().map(Into::into),
    };
    let (population, thumbnail) = if let Some(board) = board {
        let universe = Universe::new(&board, config, control)?;
        (Some(universe.population()), Thumbnail::of_bulk(&universe, PREVIEW_TEXELS))
    } else {
        (None, Thumbnail::of_whole(&drawn))
    };
    let name = recipe.description().name.clone();
    Ok(Preview { name, rule, generation: recipe.generation(), population, thumbnail: thumbnail.into() })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::engine::{Pattern, Rect, Soup};

    #[test]
    fn a_soup_that_has_grown_or_runs_slowly_is_not_replayed_for_long() {
        let replays = |rule: &str, area: u128| {
            let start = Pattern::from(Soup::new(16, 16, 1)).with_rule(rule.parse().unwrap());
            let changes = vec![(1 << 20, Arc::new(Change::Edit(Edit::ClearOutside(Rect::WORLD))))];
            is_soup_that_replays_soon(&Recipe { changes, area, ..Recipe::of(start.into()) })
        };
        assert_eq!(
            [replays("Life", 1 << 20), replays("Life", 1 << 24), replays("345/2/4", 1 << 20)],
            [true, false, false]
        );
    }
}
