//! A slow, obvious Life that the engines are tested against. It shares no stepping code with them.

use std::collections::{BTreeSet, HashMap};

use super::{Board, Point, Rect, Rule, Universe};

#[derive(Clone, Debug, PartialEq)]
pub struct Naive {
    pub cells: BTreeSet<Point>,
    pub rule: Rule,
    pub board: Board,
    pub generation: u128,
}

impl Naive {
    pub fn of(universe: &Universe) -> Self {
        let cells = universe.copy(universe.board().rect()).unwrap().points().collect();
        Self { cells, rule: universe.rule(), board: universe.board(), generation: universe.generation() }
    }

    pub fn on_board(&self, cell: Point) -> Option<Point> {
        let axis = |value: i64, side: u32| {
            let (side, start) = (i64::from(side), -(i64::from(side) / 2));
            match side {
                0 => Some(value),
                _ if self.board.wraps => Some((value - start).rem_euclid(side) + start),
                _ => (start..start + side).contains(&value).then_some(value),
            }
        };
        Some(Point::new(axis(cell.x, self.board.width)?, axis(cell.y, self.board.height)?))
    }

    pub fn set(&mut self, cell: Point, alive: bool) {
        match self.on_board(cell) {
            Some(cell) if alive => drop(self.cells.insert(cell)),
            Some(cell) => drop(self.cells.remove(&cell)),
            None => {}
        }
    }

    pub fn advance(&mut self, generations: u128) {
        for _ in 0..generations {
            let mut neighbourhoods: HashMap<Point, usize> = HashMap::new();
            for cell in &self.cells {
                for (bit, step) in Rect::centred(3, 3).points().enumerate() {
                    if let Some(seer) = self.on_board(cell.offset(-step.x, -step.y)) {
                        *neighbourhoods.entry(seer).or_default() |= 1 << bit;
                    }
                }
            }
            // Cells are those that differ from the background, which B0 brings to life.
            let background = self.rule.lives(0) && (self.rule.lives(511) || self.generation % 2 == 1);
            let inverse = if background { 511 } else { 0 };
            let differs = |cells: usize| self.rule.lives(cells ^ inverse) != self.rule.lives(inverse);
            self.cells =
                neighbourhoods.into_iter().filter(|&(_, cells)| differs(cells)).map(|(cell, _)| cell).collect();
            self.generation += 1;
        }
    }
}
