//! A soup, a cell and a view, as the options of a command or a link spell them.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use crate::engine::board_notation::parse_size;
use crate::engine::soup::Fill;
use crate::engine::{Board, Error, Point, Rect, Rule, Soup, Symmetry};

/// By their names, without the dashes.
pub(crate) type OptionList = Vec<(&'static str, String)>;

/// All that makes a soup but its seed. Defaults are left out.
pub(crate) fn soup_options(soup: &Soup, rule: Rule, board: Board) -> OptionList {
    let options = [
        Some(("soup", format!("{}x{}", soup.width, soup.height))),
        match soup.fill {
            Fill::Density(0.5) => None,
            Fill::Density(density) => Some(("density", density.to_string())),
            Fill::Exactly(cells) => Some(("cells", cells.to_string())),
        },
        (soup.symmetry != Symmetry::None).then(|| ("symmetry", soup.symmetry.name().into())),
        (!rule.is_conway()).then(|| ("rule", rule.to_string())),
        (!board.is_plane()).then(|| ("board", board.to_string())),
    ];
    options.into_iter().flatten().collect()
}

/// The opposite of [`parse_view`].
pub(crate) fn view_text(view: Rect) -> String {
    format!("{},{},{}x{}", view.left, view.top, view.width(), view.height())
}

/// No value has a character that a shell would read.
pub(crate) fn arguments(options: &OptionList) -> String {
    options.iter().map(|(name, value)| format!("--{name} {value}")).collect::<Vec<_>>().join(" ")
}

/// Of the soup that opens when no source is given: it fills a finite board.
pub(crate) fn default_soup_size(board: Board) -> (u32, u32) {
    let side = |side: u32| if side == 0 { 2048 } else { side };
    (side(board.width), side(board.height))
}

/// What may be said of a soup besides its size and its seed.
#[derive(Default)]
pub(crate) struct SoupOptions {
    pub density: Option<f64>,
    pub cells: Option<u64>,
    pub symmetry: Option<Symmetry>,
}

impl SoupOptions {
    pub fn soup(&self, (width, height): (u32, u32), seed: u64) -> Result<Soup, Error> {
        let soup = Soup::new(width, height, seed).with_symmetry(self.symmetry.unwrap_or_default());
        let soup = self.density.map_or(soup, |density| soup.with_density(density));
        let soup = self.cells.map_or(soup, |cells| soup.with_cells(cells));
        soup.validate().map(|()| soup)
    }
}

/// The opposite of [`soup_options`].
pub(crate) fn parse_soup_options(
    options: &BTreeMap<String, String>,
    parse_rule: impl Fn(&str) -> Result<Rule>,
) -> Result<(Soup, Rule, Board)> {
    let size = parse_size(options.get("soup").context("it has no soup")?)?;
    let (mut soup, mut rule, mut board) = (SoupOptions::default(), Rule::default(), Board::INFINITE);
    for (name, value) in options {
        match name.as_str() {
            "density" => soup.density = Some(value.parse().context("its density")?),
            "cells" => soup.cells = Some(value.parse().context("its cells")?),
            "symmetry" => soup.symmetry = Some(value.parse()?),
            "rule" => rule = parse_rule(value)?,
            "board" => board = value.parse()?,
            "soup" => {}
            _ => anyhow::bail!("{name} is no option of a soup"),
        }
    }
    Ok((soup.soup(size, 0)?, rule, board))
}

/// The opposite of [`arguments`].
pub(crate) fn parse_arguments(text: &str) -> Result<BTreeMap<String, String>> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let option = |pair: &[&str]| Some((pair[0].strip_prefix("--")?.to_owned(), (*pair.get(1)?).to_owned()));
    words.chunks(2).map(option).collect::<Option<_>>().context("expected options such as --soup 16x16")
}

pub(crate) fn parse_cell(text: &str) -> Result<Point> {
    let cell = text.split_once(',').and_then(|(x, y)| Some(Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    cell.filter(|&cell| Rect::WORLD.contains(cell)).context("expected X,Y within 2^60 of the origin, such as -20,35")
}

pub(crate) fn parse_view(text: &str) -> Result<Rect> {
    let numbers: Option<Vec<i64>> = text.split([',', 'x', 'X']).map(|number| number.trim().parse().ok()).collect();
    let Some(&[x, y, width @ (1..), height @ (1..)]) = numbers.as_deref() else {
        anyhow::bail!("expected X,Y,WxH, such as -20,-20,40x40")
    };
    let inside = Rect::WORLD.contains(Point::new(x, y))
        && Rect::WORLD.contains(Point::new(x.saturating_add(width - 1), y.saturating_add(height - 1)));
    anyhow::ensure!(inside, "the view reaches past the coordinate limit, 2^60 cells from the origin");
    Ok(Rect::at(Point::new(x, y), width, height))
}
