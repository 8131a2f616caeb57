//! Reads places on the board.

use anyhow::{Context, Result};

use crate::engine::{Point, Rect};

pub(super) fn parse_cell(text: &str) -> Result<Point> {
    let cell = text.split_once(',').and_then(|(x, y)| Some(Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    cell.filter(|&cell| Rect::WORLD.contains(cell)).context("expected X,Y within 2^60 of the origin, such as -20,35")
}

pub(super) fn parse_view(text: &str) -> Result<Rect> {
    let numbers: Option<Vec<i64>> = text.split([',', 'x', 'X']).map(|number| number.trim().parse().ok()).collect();
    let Some(&[x, y, width @ (1..), height @ (1..)]) = numbers.as_deref() else {
        anyhow::bail!("expected X,Y,WxH, such as -20,-20,40x40")
    };
    let inside = Rect::WORLD.contains(Point::new(x, y))
        && Rect::WORLD.contains(Point::new(x.saturating_add(width - 1), y.saturating_add(height - 1)));
    anyhow::ensure!(inside, "the view reaches past the coordinate limit, 2^60 cells from the origin");
    Ok(Rect::at(Point::new(x, y), width, height))
}
