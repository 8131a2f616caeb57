//! `lifescope` without a command: opens the window.

use std::path::PathBuf;

use anyhow::Result;

use super::output::check_folder_exists;
use super::source::Source;
use crate::app::{FirstBoard, Options};
use crate::engine::error::afford;
use crate::engine::{Config, Control, Rect, soup_bytes};
use crate::format::place::parse_view;
use crate::plugins::Speed;

const DEFAULT_SOUP_SIDE: u32 = 2048;
/// A larger file is read once the window is there to show the progress.
const QUICK_FILE_BYTES: u64 = 4 << 20;

#[derive(clap::Args)]
pub(crate) struct Play {
    /// How many generations to advance first
    #[arg(long, short, value_name = "N", default_value_t = 0)]
    generations: u128,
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
        crate::app::run(options, first)
    }

    /// Mistakes are reported here, before there is a window.
    pub fn options(self) -> Result<(Options, FirstBoard)> {
        let config = self.source.config()?;
        self.stats.as_deref().map_or(Ok(()), check_folder_exists)?;
        let first = self.first_board(&config)?;
        let Self { generations, view, paused, speed, ambient, stats, .. } = self;
        Ok((Options { config, generations, view, is_paused: paused, speed, is_ambient: ambient, stats }, first))
    }

    fn first_board(&self, config: &Config) -> Result<FirstBoard> {
        let source = &self.source;
        let file = source.file.clone().filter(|path| path.is_file());
        if let Some(path) = file.clone().filter(|path| path.metadata().is_ok_and(|file| file.len() > QUICK_FILE_BYTES))
        {
            return Ok(FirstBoard::File(path, source.rule(), source.board()));
        }
        let pattern = if source.is_given() {
            source.pattern(config, &Control::new())?
        } else {
            let board = source.board().unwrap_or_default();
            let side = |side: u32| if side == 0 { DEFAULT_SOUP_SIDE } else { side };
            source.in_world(source.soup_of_size((side(board.width), side(board.height)))?.into())?
        };
        if let Some(soup) = pattern.soup() {
            afford(soup_bytes(soup.width, soup.height), config.max_memory)?;
        }
        Ok(FirstBoard::Ready(pattern, file))
    }
}
