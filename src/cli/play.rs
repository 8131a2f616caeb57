//! `lifescope` without a command: opens the window.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::output::check_folder_exists;
use super::source::{BAD_LINK, Source};
use crate::app::{FirstBoard, Options};
use crate::engine::error::afford;
use crate::engine::{Config, Control, Rect, soup_bytes};
use crate::format::options::{default_soup_size, parse_view};
use crate::history::{Moment, Place};

use crate::plugins::Speed;

/// A larger file is read once the window is there to show the progress.
const QUICK_FILE_BYTES: u64 = 4 << 20;

#[derive(clap::Args)]
pub(crate) struct Play {
    /// How many generations to advance first [default: 0]
    #[arg(long, short, value_name = "N")]
    generations: Option<u128>,
    /// The cells to show, from their top left one
    #[arg(long, value_name = "X,Y,WxH", value_parser = parse_view, allow_hyphen_values = true)]
    view: Option<Rect>,
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Generations a second, max, or 2^K for leaps of that many
    #[arg(long, value_name = "GENS_PER_S|max")]
    speed: Option<Speed>,
    /// No panels; a new soup when the board has settled or is clicked
    #[arg(long)]
    ambient: bool,
    /// On exit, write frame and speed statistics as JSON
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let (options, first) = self.options()?;
        crate::app::platform::launch::run(options, first)
    }

    /// Mistakes are reported here, before there is a window.
    pub fn options(self) -> Result<(Options, FirstBoard)> {
        let config = self.source.config()?;
        self.stats.as_deref().map_or(Ok(()), check_folder_exists)?;
        let base = Options::new(config, self.source.reading()?);
        let (base, first) = match self.source.link()? {
            Some(link) => {
                let (base, place) = base.with_link(&link).context(BAD_LINK)?;
                (base, FirstBoard::Ready(Place { moment: self.moment(place.moment), ..place }, None))
            }
            None => {
                let first = self.first_board(&base.config)?;
                (base, first)
            }
        };
        let says_how =
            self.generations.is_some() || self.view.is_some() || self.paused || self.speed.is_some() || self.ambient;
        let options = Options {
            is_bare: !says_how && self.source.is_bare(),
            is_paused: self.paused || base.is_paused,
            speed: self.speed.or(base.speed),
            is_ambient: self.ambient || base.is_ambient,
            stats: self.stats,
            ..base
        };
        Ok((options, first))
    }

    /// The generations count from a place's `own`, as for every command.
    fn moment(&self, own: Moment) -> Moment {
        Moment {
            generations: own.generations.saturating_add(self.generations.unwrap_or(0)),
            view: self.view.or(own.view),
        }
    }

    fn first_board(&self, config: &Config) -> Result<FirstBoard> {
        let (source, overrides) = (&self.source, self.source.overrides()?);
        let file = source.file.clone().filter(|path| path.is_file());
        if let Some(path) = file.clone().filter(|path| path.metadata().is_ok_and(|file| file.len() > QUICK_FILE_BYTES))
        {
            return Ok(FirstBoard::Unread(path, overrides, self.moment(Moment::default())));
        }
        let mut place = if source.is_given() {
            source.place(config, &Control::new())?
        } else {
            source.in_world(source.soup_of_size(default_soup_size(overrides.board.unwrap_or_default()))?.into())?.into()
        };
        if let Some(soup) = place.recipe.start.soup() {
            afford(soup_bytes(soup.width, soup.height), config.max_memory)?;
        }
        if let Some(path) = &file {
            place = place.named_after(path);
        }
        Ok(FirstBoard::Ready(Place { moment: self.moment(place.moment), ..place }, file))
    }
}
