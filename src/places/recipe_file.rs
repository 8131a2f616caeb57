//! A drawing as its start and its edits, in gzipped JSON: an autosave, or a part of a link.
//!
//! This is a stored format, so it has types of its own. A later version gets a higher number and
//! goes on reading this one. A file with a higher number than ours is left alone.

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::engine::error::{afford, invalid};
use crate::engine::pattern::{Content, Description};
use crate::engine::soup::Fill;
use crate::engine::{Blend, Cells, Config, Control, Error, Pattern, Rect, Rule, Soup};
use crate::format::options::{parse_view, view_text};
use crate::format::{Format, FormatError};
use crate::history::{Change, Edit, Moment, Place, Recipe};

/// Version 1 differs only in how two kinds of rule ran: see [`rule_of_version_1`], and it let the
/// background of a long range with B0 come alive.
/// A recipe without them is still written as version 1, which older pages can open.
const VERSION: u32 = 2;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("This drawing is from a newer Lifescope, and is left alone.")]
    Newer,
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Format(#[from] FormatError),
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    start: StoredStart,
    /// Each with its generation.
    changes: Vec<(u128, StoredChange)>,
    /// As `--view` takes it. A reader that does not know it loses nothing else, so it needs no new version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    view: Option<String>,
    /// In place of the start's. A reader that does not know it still gets every cell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    description: Option<StoredDescription>,
}

#[derive(Serialize, Deserialize)]
struct StoredDescription {
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredStart {
    Soup {
        soup: StoredSoup,
        rule: String,
        board: String,
    },
    /// A whole pattern file.
    Text(String),
}

#[derive(Serialize, Deserialize)]
struct StoredSoup {
    size: [u32; 2],
    seed: u64,
    fill: StoredFill,
    symmetry: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredFill {
    /// As text, since a JSON reader may round the last digit.
    Density(String),
    Cells(u64),
}

/// Cells are RLE with a position. A rectangle is its left, top, right and bottom.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredChange {
    Draw(String),
    Erase(String),
    Toggle(String),
    Replace([i64; 4], String),
    ClearOutside([i64; 4]),
    Fill([i64; 4], StoredSoup),
    World { rule: String, board: String },
}

impl From<Soup> for StoredSoup {
    fn from(soup: Soup) -> Self {
        let fill = match soup.fill {
            Fill::Density(density) => StoredFill::Density(density.to_string()),
            Fill::Exactly(cells) => StoredFill::Cells(cells),
        };
        Self { size: [soup.width, soup.height], seed: soup.seed, fill, symmetry: soup.symmetry.name().into() }
    }
}

impl StoredSoup {
    fn read(self) -> Result<Soup, Error> {
        let soup = Soup::new(self.size[0], self.size[1], self.seed).with_symmetry(self.symmetry.parse()?);
        let soup = match self.fill {
            StoredFill::Density(text) => soup.with_density(text.parse().unwrap_or(f64::NAN)),
            StoredFill::Cells(cells) => soup.with_cells(cells),
        };
        soup.validate().map(|()| soup)
    }
}

/// The rule that version 1 ran under this one's name. It read every hexagonal MAP as Generations does.
fn rule_of_version_1(rule: Rule) -> Rule {
    let is_map = rule.states() == 2 && rule.own_table().is_none() && rule.to_string().starts_with("MAP");
    if is_map { format!("{rule}/2").parse().unwrap_or(rule) } else { rule }
}

fn text_of(pattern: &Pattern, config: &Config) -> Result<String, FormatError> {
    let format = if matches!(pattern.content, Content::Tree(_)) { Format::Macrocell } else { Format::Rle };
    let mut bytes = Vec::new();
    pattern.write(format, &mut bytes, config, &Control::new())?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub(crate) fn write(recipe: &Recipe, view: Option<Rect>, file: impl Write, config: &Config) -> anyhow::Result<()> {
    let rle = |cells: &Cells| text_of(&cells.clone().into(), config);
    let sides = |rect: &Rect| [rect.left, rect.top, rect.right, rect.bottom];
    let mut changes = Vec::new();
    for (generation, change) in &recipe.changes {
        let change = match &**change {
            Change::Edit(Edit::Blend(cells, Blend::Or)) => StoredChange::Draw(rle(cells)?),
            Change::Edit(Edit::Blend(cells, Blend::Erase)) => StoredChange::Erase(rle(cells)?),
            Change::Edit(Edit::Blend(cells, Blend::Xor)) => StoredChange::Toggle(rle(cells)?),
            Change::Edit(Edit::Replace(rect, cells)) => StoredChange::Replace(sides(rect), rle(cells)?),
            Change::Edit(Edit::ClearOutside(rect)) => StoredChange::ClearOutside(sides(rect)),
            Change::Edit(Edit::Fill(rect, soup)) => StoredChange::Fill(sides(rect), (*soup).into()),
            Change::World(rule, board) => StoredChange::World { rule: rule.definition(), board: board.to_string() },
            Change::Start(_) => unreachable!("a recipe has only one start"),
        };
        changes.push((*generation, change));
    }
    let start = match (recipe.start.soup(), &recipe.start) {
        (Some(soup), start) => {
            StoredStart::Soup { soup: soup.into(), rule: start.rule.definition(), board: start.board.to_string() }
        }
        (None, start) => StoredStart::Text(text_of(start, config)?),
    };
    let is_as_in_version_1 = |rule: Rule| rule_of_version_1(rule) == rule && !rule.emulates_b0_in_a_range();
    let version = if recipe.rules().all(is_as_in_version_1) { 1 } else { VERSION };
    let description = recipe.new_description.as_deref().cloned();
    let description =
        description.map(|Description { name, author, comments, .. }| StoredDescription { name, author, comments });
    let mut out = BufWriter::new(GzEncoder::new(file, Compression::fast()));
    serde_json::to_writer(&mut out, &Stored { version, start, changes, view: view.map(view_text), description })?;
    out.flush()?;
    Ok(out.get_mut().try_finish()?)
}

/// It is read twice, first for its version alone.
pub(crate) fn read<R: Read>(
    open: impl Fn() -> io::Result<R>,
    config: &Config,
    control: &Control,
) -> Result<Place, Unreadable> {
    let open = || open().map_err(FormatError::Io);
    if parse::<Versioned>(open()?, config)?.version > VERSION {
        return Err(Unreadable::Newer);
    }
    let stored = parse::<Stored>(open()?, config)?;
    // A view past the coordinate limit is no reason to lose the drawing.
    let view = stored.view.as_deref().and_then(|text| parse_view(text).ok());
    Ok(Place { recipe: stored.read(config, control)?, moment: Moment { generations: 0, view } })
}

fn parse<T: DeserializeOwned>(file: impl Read, config: &Config) -> Result<T, Unreadable> {
    // No more text is read than could be held.
    let mut text = GzDecoder::new(file).take(config.max_memory.saturating_mul(4));
    match serde_json::from_reader(BufReader::new(&mut text)) {
        Err(_) if text.limit() == 0 => Err(FormatError::from(Error::Memory { budget: config.max_memory }).into()),
        Err(error) if error.is_io() => Err(FormatError::Io(error.into()).into()),
        parsed => Ok(parsed?),
    }
}

impl Stored {
    fn read(self, config: &Config, control: &Control) -> Result<Recipe, FormatError> {
        let pattern = |text: String| Pattern::read(text.as_bytes(), config, control);
        let cells = |text: String| Ok::<_, FormatError>(pattern(text)?.cells(config, control)?.into_owned());
        let rect = |[left, top, right, bottom]: [i64; 4]| {
            // A stamp may hang over the edge of the world.
            let (rect, far) = (Rect { left, top, right, bottom }, Rect::WORLD.grown(Rect::WORLD.right));
            if !rect.is_empty() && far.covers(rect) { Ok(rect) } else { Err(Error::CoordinateLimit) }
        };
        let as_meant = |rule: Rule| if self.version == 1 { rule_of_version_1(rule) } else { rule };
        let mut start = match self.start {
            StoredStart::Soup { soup, rule, board } => {
                Pattern::from(soup.read()?).with_rule(rule.parse()?).with_board(board.parse()?)
            }
            StoredStart::Text(text) => pattern(text)?.without_notice(),
        };
        start.rule = as_meant(start.rule);
        let mut recipe = Recipe::of(start.into());
        recipe.new_description = self.description.map(|StoredDescription { name, author, comments }| {
            Arc::new(Description { name, author, comments, ..Description::default() })
        });
        let mut bytes = recipe.start.bytes();
        for (generation, change) in self.changes {
            let change = match change {
                _ if generation < recipe.generation() => invalid("its edits are out of order")?,
                StoredChange::Draw(text) => Change::Edit(Edit::Blend(cells(text)?, Blend::Or)),
                StoredChange::Erase(text) => Change::Edit(Edit::Blend(cells(text)?, Blend::Erase)),
                StoredChange::Toggle(text) => Change::Edit(Edit::Blend(cells(text)?, Blend::Xor)),
                StoredChange::Replace(sides, text) => Change::Edit(Edit::Replace(rect(sides)?, cells(text)?)),
                StoredChange::ClearOutside(sides) => Change::Edit(Edit::ClearOutside(rect(sides)?)),
                StoredChange::Fill(sides, soup) => Change::Edit(Edit::Fill(rect(sides)?, soup.read()?)),
                StoredChange::World { rule, board } => Change::World(as_meant(rule.parse()?), board.parse()?),
            };
            bytes += change.bytes();
            afford(bytes.into(), config.max_memory)?;
            recipe.changes.push((generation, change.into()));
        }
        if self.version == 1
            && recipe.generation() > recipe.start.generation
            && recipe.rules().any(|rule| rule.emulates_b0_in_a_range())
        {
            let mut start = (*recipe.start).clone();
            start.description.add_notice("B0 now runs as in Golly, so the cells around your edits may differ".into());
            recipe.start = start.into();
        }
        Ok(recipe)
    }
}
