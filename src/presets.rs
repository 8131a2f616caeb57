//! The built-in library of classic patterns, from `assets/presets`.
//!
//! A file's folder is its category. Its first comment describes it, and its second states what the
//! tests check.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use crate::engine::pattern::Content;
use crate::engine::{Board, Error, Pattern, Rect};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/presets");

pub(crate) const CATEGORIES: [(&str, &str); 6] = [
    ("spaceships", "Spaceships"),
    ("guns", "Guns"),
    ("oscillators", "Oscillators"),
    ("methuselahs", "Methuselahs"),
    ("puffers", "Puffers"),
    ("still-lifes", "Still lifes"),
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

    /// In the middle of `board` if it fits there, and else on the plane.
    pub fn on_board(&self, board: Board) -> Pattern {
        let (Content::Cells(cells), Some(bounds)) = (&self.pattern.content, self.pattern.bounds()) else {
            unreachable!("presets are RLE files with cells")
        };
        let centred = Rect::centred(bounds.width(), bounds.height());
        if board.is_plane() || !board.rect().covers(centred) {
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
    match (PRESETS.iter().find(is_named), &PRESETS.iter().filter(has_words).collect::<Vec<_>>()[..]) {
        (Some(preset), _) | (None, &[preset]) => Ok(preset),
        _ => Err(format!(
            "unknown preset '{name}'. There are: {}",
            PRESETS.iter().map(|preset| preset.id).collect::<Vec<_>>().join(", ")
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::objects::period_finder::PeriodFinder;
    use crate::engine::{Config, Control, Point, Rect, Rule, Universe};
    use crate::testing::{cells_of, start};

    #[test]
    fn every_preset_does_what_it_claims() {
        assert!(PRESETS.len() >= 40);
        let (config, control) = (Config::default(), &Control::new());
        for Preset { id, category, pattern } in PRESETS.iter() {
            assert_eq!(find(pattern.name().unwrap()).unwrap().id, *id);
            let claim = &pattern.comments()[1];
            let numbers: Vec<i64> =
                claim.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect();
            let mut universe = start(pattern, &config);
            let period = || {
                PeriodFinder::new(Rule::default(), 0, &config)
                    .unwrap()
                    .period(&cells_of(pattern), 100, control)
                    .unwrap()
                    .unwrap()
            };
            match (*category, &numbers[..]) {
                ("Still lifes", &[cells]) => {
                    assert_eq!((period(), universe.population()), ((1, Point::default()), cells as u128), "{id}")
                }
                ("Oscillators", &[claimed]) => assert_eq!(period(), (claimed as u32, Point::default()), "{id}"),
                ("Spaceships", &[claimed, far, near]) => {
                    let (period, Point { x, y }) = period();
                    assert_eq!(
                        (i64::from(period), x.abs().max(y.abs()), x.abs().min(y.abs())),
                        (claimed, far, near),
                        "{id}"
                    );
                }
                ("Guns", &[claimed]) => {
                    let home = pattern.bounds().unwrap();
                    universe.advance(2000, control).unwrap();
                    let (before, population) = (universe.copy(home).unwrap(), universe.population());
                    let repeat = (1..200)
                        .find(|_| universe.advance(1, control).is_ok() && universe.copy(home).unwrap() == before);
                    assert_eq!((repeat, universe.population()), (Some(claimed), population + 5), "{id}");
                }
                ("Puffers", &[claimed, cells]) => {
                    // The front end, from its leading edge, repeats; and the trail keeps growing.
                    universe.advance(6000, control).unwrap();
                    let (before, population) = (universe.copy(Rect::WORLD).unwrap(), universe.population());
                    universe.advance(claimed as u128, control).unwrap();
                    let is_front = |step: Point| {
                        let tip = before.points().max_by_key(|cell| cell.x * step.x + cell.y * step.y).unwrap();
                        let front = Rect::at(tip, 1, 1).grown(25);
                        let moved = universe
                            .copy(front.shifted(step.x * cells, step.y * cells))
                            .unwrap()
                            .shifted(-step.x * cells, -step.y * cells);
                        step != Point::default()
                            && moved == before.points().filter(|&cell| front.contains(cell)).collect()
                    };
                    assert!(Rect::centred(3, 3).points().any(is_front), "{id}");
                    universe.advance(2000, control).unwrap();
                    assert!(universe.population() > population + 100, "{id}");
                }
                ("Methuselahs", &[lifespan, cells]) => {
                    universe.advance(lifespan as u128 - 1, control).unwrap();
                    let burns = |now: &Universe| now.census(control).unwrap().active.count > 0;
                    assert!(burns(&universe), "{id} settles earlier");
                    universe.advance(1, control).unwrap();
                    assert_eq!((burns(&universe), universe.population()), (false, cells as u128), "{id}");
                }
                _ => panic!("{id}: cannot read the claim {claim:?}"),
            }
        }
    }
}
