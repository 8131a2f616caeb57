//! Tells what will become of each cell in a view, and why.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::engine::error::Result;
use crate::engine::rule::counting::Counting;
use crate::engine::{Cells, Control, Engine, Pattern, Point, Raster, Rect, Rule, Universe};
use crate::words::{counted, grouped};

/// A longer list of counts would not be read.
const MOST_LISTED: usize = 5;

/// One cell, now and in the next generation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Prospect {
    pub state: u8,
    pub next: u8,
    /// How many of them are alive. In a rule that does not count them, it is 0.
    pub neighbours: u32,
}

/// The prospects of the cells in a rectangle. They are plain numbers, which travel from a browser's worker as bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Prospects(Raster<[u32; 2]>);

impl Prospects {
    /// `cells` are those of `rect` and as far around it as the rule can see, also across joined edges.
    pub fn new(cells: Cells, rect: Rect, universe: &Universe) -> Result<Self> {
        let (rule, around) = (universe.rule(), rect.grown(universe.rule().range().into()));
        let pattern = Pattern {
            rule,
            board: universe.edgeless_board(),
            generation: universe.generation(),
            ..cells.clone().into()
        };
        let mut alone =
            Universe::new(&pattern, &universe.config().clone().with_engine(Engine::Tiles), &Control::new())?;
        alone.step(1)?;
        let (next, tiling) = (alone.copy(rect)?, rule.tiling_on(universe.board()));
        let in_sight = rule.counts_neighbours().then(|| rule.stretches_in_sight());
        // For each row, the live cells to the left of each column.
        let sums_of = |y: i64| -> Vec<u32> {
            let lives =
                (around.left..around.right).map(|x| u32::from(rule.counts_as_alive(cells.state(Point::new(x, y)))));
            let mut sums = vec![0];
            lives.for_each(|lives| sums.push(sums[sums.len() - 1] + lives));
            sums
        };
        let sums: Vec<Vec<u32>> = (around.top..around.bottom).map(sums_of).collect();
        let prospect = |cell: Point| {
            let (state, x) = (cells.state(cell), cell.x - around.left);
            let seen = |stretches: &Vec<(i64, RangeInclusive<i64>)>| {
                let in_row = |(down, columns): &(i64, RangeInclusive<i64>)| {
                    let sums =
                        &sums[(cell.y - around.top + if tiling.points_up(cell) { -down } else { *down }) as usize];
                    sums[(x + columns.end() + 1) as usize] - sums[(x + columns.start()) as usize]
                };
                let all: u32 = stretches.iter().map(in_row).sum();
                all - u32::from(rule.counts_as_alive(state))
            };
            [u32::from_le_bytes([state, next.state(cell), 0, 0]), in_sight.as_ref().map_or(0, seen)]
        };
        let [width, height] = [rect.width(), rect.height()].map(|side| side as usize);
        Ok(Self(Raster {
            corner: rect.corner(),
            shift: 0,
            width,
            height,
            texels: rect.points().map(prospect).collect(),
        }))
    }

    pub fn of(&self, cell: Point) -> Option<Prospect> {
        let [states, neighbours] = self.0.texels[self.0.index(cell)?];
        let [state, next, ..] = states.to_le_bytes();
        Some(Prospect { state, next, neighbours })
    }
}

impl Prospect {
    pub fn in_words(self, rule: Rule) -> String {
        let Self { state, next, neighbours } = self;
        let Some(Counting { living, uncertain, .. }) = rule.counting() else {
            let outcome = if next == state { "keeps it so".into() } else { format!("gives it state {next} next") };
            return format!("This cell is in state {state}, and the rule {outcome}.");
        };
        if state > 1 && !rule.has_markings() {
            let outcome = if next == 0 { "is dead" } else { "fades further" };
            return format!(
                "This cell is fading, and counts as no neighbour. Whatever is around it, it {outcome} next."
            );
        }
        let [is_alive, lives] = [state, next].map(|state| rule.counts_as_alive(state));
        let outcome = match (is_alive, lives) {
            (false, false) => "stays dead",
            (false, true) => "will be born",
            (true, true) => "survives",
            (true, false) if next != 0 && !rule.has_markings() => "begins to fade",
            (true, false) => "will die",
        };
        let (kind, aim) = if is_alive { ("live", "survive") } else { ("dead", "be born") };
        let has = format!("This {kind} cell has {}", counted(neighbours, "live neighbour"));
        let needed = &living[usize::from(is_alive)];
        let has_enough = needed.iter().any(|counts| counts.contains(&neighbours));
        if uncertain[usize::from(is_alive)].contains(&neighbours) {
            format!("{has}. With that number their arrangement decides, and with this one it {outcome}.")
        } else if has_enough != lives {
            format!("{has}, but a marking overrules that, so it {outcome}.")
        } else if lives {
            format!("{has}, so it {outcome}.")
        } else if needed.is_empty() {
            format!("{has}. In this rule no cell can {aim}, so it {outcome}.")
        } else {
            format!("{has}. It needs {} to {aim}, so it {outcome}.", alternatives(needed))
        }
    }
}

/// Such as "2 or 3", or "1, 5 or 34 to 58".
fn alternatives(counts: &[RangeInclusive<u32>]) -> String {
    let words = |counts: &RangeInclusive<u32>| match counts.end() - counts.start() {
        0 | 1 => counts.clone().map(grouped).collect(),
        _ => vec![format!("{} to {}", grouped(counts.start()), grouped(counts.end()))],
    };
    match &counts.iter().flat_map(words).collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        [others @ .., last] if others.len() < MOST_LISTED => format!("{} or {last}", others.join(", ")),
        _ => "another number".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Board, Config, Soup};
    use crate::testing::{pattern, start};

    fn prospects(universe: &Universe, rect: Rect) -> Prospects {
        Prospects::new(universe.unrolled(rect.grown(universe.rule().range().into())).unwrap(), rect, universe).unwrap()
    }

    #[test]
    fn each_cell_of_a_blinker_has_its_reason() {
        let universe = start(&pattern("3o!"), &Config::default());
        let words =
            |x, y| prospects(&universe, Rect::centred(9, 9)).of(Point::new(x, y)).unwrap().in_words(Rule::default());
        assert_eq!(words(0, 0), "This live cell has 1 live neighbour. It needs 2 or 3 to survive, so it will die.");
        assert_eq!(words(1, 0), "This live cell has 2 live neighbours, so it survives.");
        assert_eq!(words(1, 1), "This dead cell has 3 live neighbours, so it will be born.");
        assert_eq!(words(0, 1), "This dead cell has 2 live neighbours. It needs 3 to be born, so it stays dead.");
    }

    #[test]
    fn the_counts_account_for_the_next_generation_in_every_counting_rule() {
        let ranges =
            ["R3,C0,M1,S9..20,B12..17,NC", "R2,C4,S2-4,6,B3-4,NN", "Bosco", "R1,C2,S3-5,B4,NL", "R3,C2,S8-13,B9-11,N#"];
        for rule in ["B36/S23", "B2/S34H", "B13/S012V", "B2-a/S12", "345/2/4", "LifeHistory"].into_iter().chain(ranges)
        {
            let soup =
                Pattern::from(Soup::new(40, 30, 1)).with_rule(rule.parse().unwrap()).with_board(Board::torus(40, 30));
            let mut universe = start(&soup, &Config::default());
            universe.step(2).unwrap();
            let (all, before) = (prospects(&universe, soup.board.rect()), universe.population());
            universe.step(1).unwrap();
            for cell in soup.board.rect().points() {
                let prospect = all.of(cell).unwrap();
                assert_eq!(prospect.next, universe.state(cell), "{rule}");
                assert!(before > 0 && !prospect.in_words(soup.rule).contains("overrules"), "{rule}: {prospect:?}");
            }
        }
    }
}
