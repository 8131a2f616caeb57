//! The built-in library of classic patterns, from `assets/presets`.
//!
//! A file's folder is its category. Its first comment describes it, and its second states what the
//! tests check.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use crate::engine::pattern::Content;
use crate::engine::{Board, Error, Pattern, Rect};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/presets");

pub(crate) const CATEGORIES: [(&str, &str); 13] = [
    ("spaceships", "Spaceships"),
    ("guns", "Guns"),
    ("oscillators", "Oscillators"),
    ("methuselahs", "Methuselahs"),
    ("puffers", "Puffers"),
    ("growth", "Growth"),
    ("still-lifes", "Still lifes"),
    ("eaters", "Eaters"),
    ("reflectors", "Reflectors"),
    ("conduits", "Conduits"),
    ("syntheses", "Syntheses"),
    ("wicks-and-agars", "Wicks and agars"),
    ("other-rules", "In other rules"),
];

pub(crate) struct Preset {
    /// The file's name, which `--preset` takes.
    pub id: &'static str,
    pub category: &'static str,
    pub pattern: Pattern,
}

pub(crate) static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| {
    let files = CATEGORIES.into_iter().flat_map(|(folder, category)| {
        FILES.get_dir(folder).into_iter().flat_map(Dir::files).map(move |file| (category, file))
    });
    let preset = |(category, file): (&'static str, &'static include_dir::File<'_>)| {
        Some(Preset { id: file.path().file_stem()?.to_str()?, category, pattern: file.contents_utf8()?.parse().ok()? })
    };
    files.map(|file| preset(file).expect("the built-in presets are valid")).collect()
});

impl Preset {
    /// Whether every word of `search` is in its name, its category, its discoverer or its description.
    pub fn matches(&self, search: &str) -> bool {
        let description = &self.pattern.description;
        let texts = description.name.iter().chain(&description.author).chain(&description.comments).map(String::as_str);
        let text = texts.chain([self.id, self.category]).collect::<Vec<_>>().join(" ").to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }

    /// By its own claim.
    pub fn moves(&self) -> bool {
        self.pattern.description.comments.iter().any(|comment| comment.contains("moves by"))
    }

    /// In the middle of `board` if it fits there, and else on the plane. An agar keeps its own torus.
    pub fn on_board(&self, board: Board) -> Pattern {
        let (Content::Cells(cells), Some(bounds)) = (&self.pattern.content, self.pattern.bounds()) else {
            unreachable!("presets are RLE files with cells")
        };
        let centred = Rect::centred(bounds.width(), bounds.height());
        if board.is_plane() || !self.pattern.board.is_plane() || !board.rect().covers(centred) {
            return self.pattern.clone();
        }
        let content = Content::Cells(cells.clone().shifted(centred.left - bounds.left, centred.top - bounds.top));
        Pattern { content, board, ..self.pattern.clone() }
    }
}

impl Pattern {
    /// A pattern from the built-in library, such as `acorn` or `Gosper glider gun`.
    pub fn preset(name: &str) -> Result<Self, Error> {
        find(name).map(|preset| preset.pattern.clone()).map_err(Error::Invalid)
    }

    /// All of the built-in library, each with the name that [`Self::preset`] takes.
    pub fn presets() -> impl Iterator<Item = (&'static str, &'static Self)> {
        PRESETS.iter().map(|preset| (preset.id, &preset.pattern))
    }
}

/// By file name or title, in any case and with any punctuation, or by the only name that has the text.
pub(crate) fn find(name: &str) -> Result<&'static Preset, String> {
    let letters =
        |text: &str| text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase();
    let wanted = letters(name);
    let is_named = |preset: &&Preset| {
        letters(preset.id) == wanted || preset.pattern.name().is_some_and(|title| letters(title) == wanted)
    };
    let has_words = |preset: &&Preset| {
        name.split(|c: char| !c.is_alphanumeric()).all(|word| letters(preset.id).contains(&letters(word)))
    };
    let alike: Vec<&Preset> = PRESETS.iter().filter(has_words).collect();
    let whole: Vec<&Preset> =
        alike.iter().copied().filter(|preset| preset.id.split('-').any(|word| word == wanted)).collect();
    match (PRESETS.iter().find(is_named), &whole[..], &alike[..]) {
        (Some(preset), ..) | (_, &[preset], _) | (_, _, &[preset]) => Ok(preset),
        _ => {
            let listed = if alike.is_empty() { PRESETS.iter().collect() } else { alike.clone() };
            let ids = listed.iter().map(|preset| preset.id);
            Err(format!("unknown preset '{name}'. There are: {}", ids.collect::<Vec<_>>().join(", ")))
        }
    }
}

#[cfg(test)]
mod tests;
