//! Reads a link: the window's options, after its `#`. This is a stored format, and untrusted input.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine as _};
use percent_encoding::percent_decode_str;

use super::recipe_file::{self, Unreadable};
use crate::engine::board_notation::parse_size;
use crate::engine::error::afford;
use crate::engine::soup::random_seed;
use crate::engine::{Board, Config, Control, Engine, Error, Overrides, Pattern, Rule, Soup, soup_bytes};
use crate::format::apgcode::split_address;
use crate::format::options::{SoupOptions, default_soup_size, parse_view};
use crate::format::rule_text::parse_rule_and_board;
use crate::format::{FormatError, ReadOptions};
use crate::history::{Moment, Place, Recipe};

pub(crate) const LONGEST_LINK: usize = 100_000;
/// For the cells that a link spells out. They are read before there is a Cancel button.
const MOST_BYTES: u64 = 32 << 20;
const SOURCES: [&str; 4] = ["soup", "preset", "pattern", "drawing"];
const OF_A_SOUP: [&str; 4] = ["density", "cells", "seed", "symmetry"];
const OTHERS: [&str; 8] = ["rule", "board", "engine", "generations", "view", "speed", "paused", "ambient"];

pub(crate) struct Link(BTreeMap<String, String>);

/// As much of a stranger's words as a message needs.
fn shortened(text: impl Display) -> String {
    const MOST: usize = 200;
    let text = text.to_string().replace(char::is_control, " ");
    text.chars().take(MOST).chain(text.chars().nth(MOST).map(|_| '…')).collect()
}

impl Link {
    /// None if the text is no link.
    pub fn fragment_of(text: &str) -> Option<&str> {
        let (address, fragment) = text.trim().split_once('#').unwrap_or((text, ""));
        let is_on_catagolue = split_address(text.trim()).is_some();
        (address.is_empty() && !text.is_empty() || address.contains("://") && !is_on_catagolue).then_some(fragment)
    }

    /// The same for pasted text, which must name a source: a pattern's comments start with `#` too.
    pub fn fragment_of_pasted(text: &str) -> Option<&str> {
        let is_source = |option: &str| {
            option
                .split_once('=')
                .is_some_and(|(name, _)| SOURCES.iter().any(|source| name.eq_ignore_ascii_case(source)))
        };
        let fragment = Self::fragment_of(text).filter(|_| !text.trim().contains(['\n', '\r']))?;
        fragment.split(['&', ';']).any(is_source).then_some(fragment)
    }

    pub fn parse(fragment: &str) -> Result<Self> {
        ensure!(fragment.len() <= LONGEST_LINK, "it is longer than 100,000 characters");
        let mut options = BTreeMap::new();
        for option in fragment.split('&').filter(|option| !option.is_empty()) {
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            // A link that was copied out of a page's source has `&amp;`.
            let name = name.trim_start_matches("amp;").to_ascii_lowercase();

            let value = percent_decode_str(value).decode_utf8_lossy().into_owned();
            ensure!(options.insert(name.clone(), value).is_none(), "it gives {} twice", shortened(name));
        }
        Self::of_options(options)
    }

    pub fn of_options(options: BTreeMap<String, String>) -> Result<Self> {
        for name in options.keys() {
            let is_known = SOURCES.iter().chain(&OF_A_SOUP).chain(&OTHERS).any(|known| known == name);
            ensure!(is_known, "'{}' is no option of a link", shortened(name));
        }
        Ok(Self(options))
    }

    /// For a bookmark, so it refuses a soup without a seed. A soup that is too large is refused only when it is started.
    pub fn place(&self, config: &Config) -> Result<Place> {
        let is_soup = self.one_of(&SOURCES)?.context("it has no source")? == "soup";
        ensure!(!is_soup || self.0.contains_key("seed"), "it has no seed");
        // A bookmark spells out any table of the player's own, so no file can change what its rule means.
        let built_in = self.value("rule")?.map(|rule| (rule, None));
        let recipe = self.recipe(built_in, &ReadOptions::default(), &config.clone().with_max_memory(u64::MAX))?;
        Ok(Place { recipe, moment: self.moment()? })
    }

    fn moment(&self) -> Result<Moment> {
        Ok(Moment { generations: self.number("generations")?.unwrap_or(0), view: self.with("view", parse_view)? })
    }

    pub fn with_overrides(mut self, Overrides { rule, board }: Overrides) -> Self {
        self.0.extend(rule.map(|rule| ("rule".into(), rule.to_string())));
        self.0.extend(board.map(|board| ("board".into(), board.to_string())));
        self
    }

    fn with<T, E: Display>(&self, name: &str, parse: impl FnOnce(&str) -> Result<T, E>) -> Result<Option<T>> {
        self.0.get(name).map(|value| parse(value).map_err(|cause| anyhow!("{name}: {}", shortened(cause)))).transpose()
    }

    pub fn value<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        self.with(name, str::parse)
    }

    fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.with(name, |text| text.parse().map_err(|_| format!("'{text}' is not a number that it can take")))
    }

    pub fn flag(&self, name: &str) -> Result<bool> {
        let parse = |text: &str| match &*text.to_ascii_lowercase() {
            "" | "1" | "true" => Ok(true),
            "0" | "false" => Ok(false),
            _ => Err("it takes no value"),
        };
        Ok(self.with(name, parse)?.unwrap_or(false))
    }

    /// The first of these that it gives. Refuses a second one.
    fn one_of<'a>(&self, names: &[&'a str]) -> Result<Option<&'a str>> {
        let mut given = names.iter().copied().filter(|name| self.0.contains_key(*name));
        match (given.next(), given.next()) {
            (Some(first), Some(second)) => bail!("it cannot have both {first} and {second}"),
            (first, _) => Ok(first),
        }
    }

    pub fn engine(&self) -> Result<Option<Engine>> {
        self.with("engine", |name| {
            let engine = Engine::ALL.into_iter().find(|engine| engine.name().eq_ignore_ascii_case(name));
            engine.ok_or("expected auto, tiles or hashlife")
        })
    }

    /// Its place. Unlike a bookmark, it may name a rule file, and leave the seed or the whole source to chance.
    pub fn open(&self, reading: &ReadOptions, config: &Config) -> Result<Place> {
        let (moment, rule) = (self.moment()?, self.with("rule", |text| parse_rule_and_board(text, reading, config))?);
        Ok(Place { recipe: self.recipe(rule, reading, config)?, moment })
    }

    /// With the link's rule, and the board that its suffix names.
    fn recipe(&self, rule: Option<(Rule, Option<Board>)>, reading: &ReadOptions, config: &Config) -> Result<Recipe> {
        let (rule, suffix) = rule.unzip();
        let (board, source) = (self.value("board")?.or(suffix.flatten()), self.one_of(&SOURCES)?);
        let overrides = Overrides { rule, board };
        let small = &config.clone().with_engine(Engine::HashLife).with_max_memory(MOST_BYTES.min(config.max_memory));
        let pattern = match source.filter(|&source| source != "soup") {
            None => Some(self.soup(board.unwrap_or_default(), config)?.into()),
            Some(source) => {
                OF_A_SOUP.into_iter().try_for_each(|name| self.one_of(&[source, name]).map(drop))?;
                let read = |text: &str| {
                    ReadOptions { overrides, ..reading.clone() }
                        .read(text.trim_start_matches('\u{feff}').as_bytes(), small, &Control::new())
                        .map_err(in_words)
                };
                let preset = |name: &str| Pattern::preset(name);
                self.with("pattern", read)?.or(self.with("preset", preset)?)
            }
        };
        if let Some(pattern) = pattern {
            return Ok(Recipe::of(pattern.with_overrides(overrides)?.into()));
        }
        ["rule", "board"].into_iter().try_for_each(|name| self.one_of(&["drawing", name]).map(drop))?;
        const DAMAGED: &str = "it is damaged, or has been cut short";
        let read = |text: &str| {
            let bytes = BASE64_URL_SAFE_NO_PAD.decode(text).map_err(|_| DAMAGED)?;
            recipe_file::read(|| Ok(&bytes[..]), small, &Control::new()).map_err(|error| match error {
                Unreadable::Newer => "it is from a newer Lifescope".into(),
                Unreadable::Json(_) | Unreadable::Format(FormatError::Io(_)) => DAMAGED.into(),
                Unreadable::Format(error) => in_words(error),
            })
        };
        self.with("drawing", read)?.map(|place| place.recipe).context("it has no source")
    }

    fn soup(&self, board: Board, config: &Config) -> Result<Soup> {
        self.one_of(&["density", "cells"])?;
        let size = self.with("soup", parse_size)?.unwrap_or(default_soup_size(board));
        let options = SoupOptions {
            density: self.number("density")?,
            cells: self.number("cells")?,
            symmetry: self.value("symmetry")?,
        };
        let soup = options.soup(size, self.number("seed")?.unwrap_or_else(random_seed))?;
        afford(soup_bytes(soup.width, soup.height), config.max_memory)?;
        Ok(soup)
    }
}

fn in_words(error: FormatError) -> String {
    match error {
        FormatError::Engine(Error::Memory { budget: MOST_BYTES }) => "it has more cells than a link may have".into(),
        error => error.to_string(),
    }
}
