//! A place in a soup, as the window's options: what a copied command, a link and a bookmark hold.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use crate::engine::board_notation::parse_size;
use crate::engine::soup::Fill;
use crate::engine::{Board, Point, Rect, Rule, Soup, Symmetry};

/// By their names, without the dashes.
pub(crate) type OptionList = Vec<(&'static str, String)>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub soup: Soup,
    pub rule: Rule,
    pub board: Board,
    pub generation: u128,
    pub view: Rect,
}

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

pub(crate) fn moment_options(generations: u128, view: Rect) -> OptionList {
    let view = format!("{},{},{}x{}", view.left, view.top, view.width(), view.height());
    vec![("generations", generations.to_string()), ("view", view)]
}

/// No value has a character that a shell would read.
pub(crate) fn arguments(options: &OptionList) -> String {
    options.iter().map(|(name, value)| format!("--{name} {value}")).collect::<Vec<_>>().join(" ")
}

impl Place {
    pub fn options(&self) -> OptionList {
        let seed = vec![("seed", self.soup.seed.to_string())];
        [soup_options(&self.soup, self.rule, self.board), seed, moment_options(self.generation, self.view)].concat()
    }

    pub fn from_options(options: &BTreeMap<String, String>) -> Result<Self> {
        let needed = |name: &str| options.get(name).with_context(|| format!("it has no {name}"));
        let (width, height) = parse_size(needed("soup")?)?;
        let mut place = Self {
            soup: Soup::new(width, height, needed("seed")?.parse().context("its seed")?),
            rule: Rule::default(),
            board: Board::INFINITE,
            generation: needed("generations")?.parse().context("its generations")?,
            view: parse_view(needed("view")?)?,
        };
        for (name, value) in options {
            match name.as_str() {
                "density" => place.soup = place.soup.with_density(value.parse().context("its density")?),
                "cells" => place.soup = place.soup.with_cells(value.parse().context("its cells")?),
                "symmetry" => place.soup = place.soup.with_symmetry(value.parse()?),
                "rule" => place.rule = value.parse()?,
                "board" => place.board = value.parse()?,
                "soup" | "seed" | "generations" | "view" => {}
                _ => anyhow::bail!("{name} is no option of a soup"),
            }
        }
        place.soup.validate()?;
        Ok(place)
    }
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
