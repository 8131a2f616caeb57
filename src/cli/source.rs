//! The arguments that say which pattern to start from, and how to run it.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::choice::one_of;
use super::output::Usage;
use super::progress;
use crate::engine::board_notation::parse_size;
use crate::engine::soup::random_seed;
use crate::engine::{Board, Config, Control, Engine, Overrides, Pattern, Soup, Symmetry, Universe};
use crate::format::ReadOptions;
use crate::format::apgcode::split_address;
use crate::format::options::SoupOptions;
use crate::format::read_options::PictureOptions;
use crate::format::rule_text::parse_rule_and_board;
use crate::history::Place;
use crate::places::link::Link;
use crate::{places, stderr};

pub(super) const BAD_LINK: &str = "this link cannot be opened";

#[derive(Args, Clone, Debug, Default)]
pub(super) struct Source {
    /// A pattern file, - for standard input, an apgcode such as xq4_153 or xp2_7/b36s23, a link, or a picture
    #[arg(value_name = "FILE", group = "origin")]
    pub file: Option<PathBuf>,
    /// A picture's pixels are alive where they are darker than this, from 0 to 255 [default: 128]
    #[arg(long, value_name = "N", requires = "file", help_heading = "Picture")]
    threshold: Option<u8>,
    /// How many cells wide a picture becomes [default: one for each pixel]
    #[arg(long, value_name = "CELLS", requires = "file", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Picture")]
    picture_width: Option<u32>,
    /// A built-in pattern, such as acorn or gosper-glider-gun
    #[arg(long, value_name = "NAME", group = "origin")]
    pub preset: Option<String>,
    /// A random soup of this size
    #[arg(long, value_name = "WxH", group = "origin", value_parser = parse_size, help_heading = "Soup")]
    pub soup: Option<(u32, u32)>,
    /// The share of the soup's cells that are alive [default: 0.5]
    #[arg(long, conflicts_with_all = ["file", "preset", "cells"], help_heading = "Soup")]
    density: Option<f64>,
    /// The exact number of live cells
    #[arg(long, value_name = "N", conflicts_with_all = ["file", "preset"], help_heading = "Soup")]
    cells: Option<u64>,
    /// The same seed always gives the same soup [default: random]
    #[arg(long, value_name = "N", conflicts_with_all = ["file", "preset"], help_heading = "Soup")]
    pub seed: Option<u64>,
    /// The soup's symmetry
    #[arg(long, value_name = "NAME", conflicts_with_all = ["file", "preset"], help_heading = "Soup", ignore_case = true)]
    #[arg(value_parser = one_of(Symmetry::ALL.map(|symmetry| (symmetry.name().into(), symmetry))))]
    symmetry: Option<Symmetry>,
    /// A rule such as B36/S23, 345/2/4 or WireWorld [default: the file's, or B3/S23]
    #[arg(long, help_heading = "World")]
    rule: Option<String>,
    /// A folder with .rule files
    #[arg(long, value_name = "DIR", help_heading = "World")]
    rules: Vec<PathBuf>,
    /// infinite, torus:WxH, bounded:WxH, klein:WxH, cross:WxH or sphere:WxH [default: the file's, or infinite]
    #[arg(long, help_heading = "World")]
    board: Option<Board>,
    /// The algorithm. Finite boards always use tiles [default: auto]
    #[arg(long, help_heading = "Resources", ignore_case = true)]
    #[arg(value_parser = one_of(Engine::ALL.map(|engine| (engine.name().into(), engine))))]
    engine: Option<Engine>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Resources")]
    threads: Option<u16>,
    /// The memory budget, such as 500M or 8G [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, help_heading = "Resources")]
    max_memory: Option<u64>,
}

fn parse_memory(text: &str) -> Result<u64, String> {
    parse_size::Config::new().with_binary().parse_size(text).map_err(|_| "expected a size such as 500M or 8G".into())
}

impl Source {
    pub fn config(&self) -> Result<Config> {
        let mut config = Config::default().with_engine(self.engine.unwrap_or_default());
        if let Some(name) = std::env::var("LIFESCOPE_KERNEL").ok().filter(|name| !name.is_empty()) {
            config = config.with_kernel(name.parse().context("LIFESCOPE_KERNEL")?);
        }

        if let Some(threads) = self.threads {
            config = config.with_threads(threads.into());
        }
        if let Some(bytes) = self.max_memory {
            config = config.with_max_memory(bytes);
        }
        Ok(config)
    }

    /// Whether nothing at all is said of the board.
    #[cfg(feature = "gui")]
    pub fn is_bare(&self) -> bool {
        let says_of_soup =
            self.density.is_some() || self.cells.is_some() || self.seed.is_some() || self.symmetry.is_some();
        !self.is_given() && !says_of_soup && self.rule.is_none() && self.board.is_none()
    }

    #[cfg(feature = "gui")]
    pub fn is_given(&self) -> bool {
        self.file.is_some() || self.preset.is_some() || self.soup.is_some()
    }

    /// Without overrides.
    pub fn reading(&self) -> Result<ReadOptions> {
        if let Some(missing) = self.rules.iter().find(|folder| !folder.is_dir()) {
            return Err(Usage(format!("--rules: there is no folder {}", missing.display())).into());
        }
        let threshold = self.threshold.unwrap_or(PictureOptions::default().threshold);
        let picture = PictureOptions { threshold, width: self.picture_width };
        Ok(ReadOptions { picture, rule_folders: self.rules.clone(), ..ReadOptions::default() })
    }

    pub fn overrides(&self) -> Result<Overrides> {
        let (config, folders) =
            (self.config()?, self.file.iter().fold(self.reading()?, |folders, file| folders.beside(file)));
        let parsed = self.rule.as_deref().map(|rule| parse_rule_and_board(rule, &folders, &config)).transpose();
        let (rule, suffix) = parsed.map_err(|error| Usage(format!("--rule: {error}")))?.unzip();
        Ok(Overrides { rule, board: self.board.or(suffix.flatten()) })
    }

    /// The soup that the options describe, at this size.
    pub fn soup_of_size(&self, size: (u32, u32)) -> Result<Soup> {
        let options = SoupOptions { density: self.density, cells: self.cells, symmetry: self.symmetry };
        Ok(options.soup(size, self.seed.unwrap_or_else(random_seed)).map_err(|error| Usage(error.to_string()))?)
    }

    /// `pattern` under the rule and on the board that the options ask for.
    pub fn in_world(&self, pattern: Pattern) -> Result<Pattern> {
        Ok(pattern.with_overrides(self.overrides()?)?)
    }

    /// None if the source is no link.
    pub fn link(&self) -> Result<Option<Link>> {
        let text = self.file.as_ref().filter(|path| !path.exists()).and_then(|path| path.to_str());
        let Some(fragment) = text.and_then(Link::fragment_of) else { return Ok(None) };
        anyhow::ensure!(
            !fragment.is_empty(),
            "this address is no link of Lifescope's, and no still life, oscillator or spaceship on Catagolue. Nothing is fetched, so download the pattern and open its file"
        );
        Ok(Some(Link::parse(fragment).context(BAD_LINK)?.with_overrides(self.overrides()?)))
    }

    pub fn place(&self, config: &Config, control: &Control) -> Result<Place> {
        if let Some(link) = self.link()? {
            return link.open(&self.reading()?, config).context(BAD_LINK);
        }
        let reading = ReadOptions { overrides: self.overrides()?, ..self.reading()? };
        let pattern = match (&self.file, &self.preset, self.soup) {
            (Some(path), ..) => match path.to_str() {
                Some("-") => {
                    return places::file::read(std::io::stdin().lock(), None, &reading.beside(path), config, control)
                        .context("cannot read standard input");
                }
                Some(code) if split_address(code).is_some() && !path.exists() => {
                    return Ok(reading.read(code.as_bytes(), config, control)?.into());
                }
                _ => {
                    return places::file::open(path, &reading, config, control)
                        .with_context(|| format!("cannot open {}", path.display()));
                }
            },
            (_, Some(name), _) => crate::presets::find(name).map_err(Usage)?.pattern.clone(),
            (.., Some(size)) => self.soup_of_size(size)?.into(),
            _ => {
                return Err(Usage(
                    "nothing to start from: give a FILE, an apgcode, --preset NAME or --soup WxH".into(),
                )
                .into());
            }
        };
        self.in_world(pattern).map(Place::from)
    }

    /// For a headless command, which says how a file was understood on standard error.
    pub(super) fn load_place(&self) -> Result<Place> {
        let config = self.config()?;
        let place = progress::with_bar("loading", |control| self.place(&config, control))?;
        if let Some(notice) = &place.recipe.start.description.notice {
            stderr::say(notice);
        }
        Ok(place)
    }

    /// The cells of that place, for a command that needs neither its past nor its view.
    pub(super) fn load(&self) -> Result<Pattern> {
        let place = self.load_place()?;
        if !place.has_edits() && place.moment.generations == 0 {
            return Ok(place.recipe.start.into_pattern());
        }
        Ok(Pattern { description: place.recipe.start.description.clone(), ..self.go_to(&place)?.into_pattern() })
    }

    pub(super) fn go_to(&self, place: &Place) -> Result<Universe> {
        let config = self.config()?;
        Ok(progress::with_bar("starting", |control| place.universe(&config, control))?)
    }

    /// For a command whose own report leaves it out. Without it, a random soup could not be had again.
    pub(super) fn tell_random_seed(&self, pattern: &Pattern) {
        if let (Some(soup), None) = (pattern.soup(), self.seed) {
            stderr::say(format!("the soup has the seed {}", soup.seed));
        }
    }

    /// The pattern that comes back keeps only its words.
    pub(super) fn start(&self, mut pattern: Pattern) -> Result<(Universe, Pattern)> {
        let config = self.config()?;
        progress::with_bar("starting", |control| {
            let universe = Universe::new(&pattern, &config, control)?;
            if pattern.soup().is_none() {
                pattern.content = Default::default();
            }
            Ok((universe, pattern))
        })
    }
}
