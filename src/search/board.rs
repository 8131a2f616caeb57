//! Runs one board until it settles, and counts it.

use anyhow::Result;

use super::landmarks::landmarks;
use super::table::{Table, WhenCounted};
use crate::analysis::counting::census::Census;
use crate::analysis::counting::survey::Surveyor;
use crate::analysis::objects::growth::{growths, trail};
use crate::analysis::objects::replicator::has_escaping_replicator;
use crate::analysis::objects::scope::check_has_objects;
use crate::analysis::settling::{Fate, SAMPLE_EVERY, Settled, Settler};
use crate::engine::{Control, Rect, Soup, Universe};

/// The generations from one look for a replicator to the next.
const REPLICATOR_LOOKS: u128 = 10 * SAMPLE_EVERY;
/// Each look takes a census, which is cheap only while a board has no more cells than this.
const MOST_CELLS_TO_LOOK_AT: u128 = 20_000;

/// Rules that are not Life-like are slower, and many never settle. Such a board is counted after so many generations,
/// or once it has twice its first population and at least so many cells.
const GENERATIONS_IN_OTHER_RULES: u128 = 6000;
const FREE_GROWTH_IN_OTHER_RULES: u128 = 20_000;

/// With more active cells than this, some may be a trail.
const MOST_CELLS_OF_A_PUFFER: u64 = 500;

pub(crate) struct Counted {
    pub table: Table,
    pub settled: Option<Settled>,
    census: Census,
}

impl Counted {
    /// Ships move, so the table then names the generation that was counted, not that of the settling.
    pub fn with_landmarks(mut self, universe: &Universe, count: usize) -> Table {
        self.table.totals.population = universe.live_population() as u64;
        self.table.totals.generation = universe.generation().try_into().unwrap_or(u64::MAX);
        Table { landmarks: Some(landmarks(&self.census, count)), ..self.table }
    }
}

/// Advances by `generations`, or else until the board has settled, and counts what is there.
pub(crate) fn count_board(
    universe: &mut Universe,
    soup: Option<Soup>,
    generations: Option<u128>,
    surveyor: &Surveyor,
    control: &Control,
) -> Result<Counted> {
    check_has_objects(universe.rule(), universe.board())?;
    let (running, counting) = (control.part(0.0, 4.0, 5.0), control.part(4.0, 1.0, 5.0));
    let counted = |census: Census, universe: &mut Universe, is_done: bool, settled: Option<Settled>| Counted {
        table: Table {
            counted: Some(WhenCounted::of(generations.map(|_| universe.generation()))),
            ..Table::of(&census, universe, soup, is_done)
        },
        settled,
        census,
    };
    if let Some(generations) = generations {
        universe.advance(generations, &running)?;
        control.check()?;
        return Ok(counted(Census::take(universe, None, surveyor, &counting)?, universe, true, None));
    }
    let is_life_like = universe.rule().has_life_like_cells();
    let mut settler = match is_life_like {
        true => Settler::with_usual_caps(universe, SAMPLE_EVERY),
        false => {
            let most_cells = universe.live_population().saturating_mul(2).max(FREE_GROWTH_IN_OTHER_RULES);
            Settler::new(universe, SAMPLE_EVERY, GENERATIONS_IN_OTHER_RULES, most_cells)
        }
    };
    let home = universe.bounds().map(Rect::centre).filter(|_| is_life_like && universe.board().is_plane());
    loop {
        let Some(fate) = settler.run_for(REPLICATOR_LOOKS, universe, &running)? else {
            if let Some(home) = home.filter(|_| universe.live_population() <= MOST_CELLS_TO_LOOK_AT) {
                let census = Census::take(universe, None, surveyor, &control.quiet())?;
                if has_escaping_replicator(universe, &census.active.places, home, &control.quiet())? {
                    return Ok(counted(census, universe, false, None));
                }
            }
            continue;
        };
        let mut census = Census::take(universe, None, surveyor, &counting)?;
        match fate {
            Fate::Unknown => return Ok(counted(census, universe, false, None)),
            Fate::Settled(settled) => {
                census.generation = settled.generation;
                let mut counted = counted(census, universe, true, Some(settled));
                counted.table.totals.population = settler.population_when(settled) as u64;
                return Ok(counted);
            }
            Fate::Growing => {
                if let Some(codes) = growths(universe, &census.active.places, &control.quiet())? {
                    if census.active.cells > MOST_CELLS_OF_A_PUFFER {
                        let trail = trail(universe, &control.quiet())?;
                        census.take_higher_counts(Census::take(&trail, None, surveyor, &control.quiet())?);
                    }
                    census.active = Default::default();
                    let (mut counted, seed) = (counted(census, universe, true, None), soup.map(|soup| soup.seed));
                    codes.iter().for_each(|code| counted.table.count_growth(code, universe.rule(), seed));
                    return Ok(counted);
                }
            }
        }
    }
}
