//! Runs one board until it settles, and counts it.

use anyhow::Result;

use super::table::Table;
use crate::analysis::census::Census;
use crate::analysis::growth::growths;
use crate::analysis::settling::{Fate, Settled, Settler};
use crate::analysis::survey::Surveyor;
use crate::engine::{Control, Soup, Universe};

/// Without a number of generations, what has not settled by then is counted as it is.
const SETTLING_CAP: u128 = 100_000;
/// The same for a pattern that explodes: it stops at this many times its first population.
const GROWTH_CAP: u128 = 64;
/// Small patterns may always grow to this population.
const FREE_GROWTH: u128 = 1_000_000;

/// Advances by `generations`, or else until the board has settled, and counts what is there.
pub(crate) fn count_board(
    universe: &mut Universe,
    soup: Option<Soup>,
    generations: Option<u128>,
    surveyor: &Surveyor,
    control: &Control,
) -> Result<(Table, Option<Settled>)> {
    let (running, counting) = (control.part(0.0, 4.0, 5.0), control.part(4.0, 1.0, 5.0));
    if let Some(generations) = generations {
        universe.advance(generations, &running)?;
        control.check()?;
        return Ok((Table::of(&Census::take(universe, None, surveyor, &counting)?, universe, soup, true), None));
    }
    let most_cells = universe.population().saturating_mul(GROWTH_CAP).max(FREE_GROWTH);
    let mut settler = Settler::new(universe, SETTLING_CAP, most_cells);
    loop {
        let fate = settler.run(universe, &running)?;
        let mut census = Census::take(universe, None, surveyor, &counting)?;
        match fate {
            Fate::Unknown => return Ok((Table::of(&census, universe, soup, false), None)),
            Fate::Settled(settled) => {
                census.generation = settled.generation;
                return Ok((Table::of(&census, universe, soup, true), Some(settled)));
            }
            Fate::Growing => {
                if let Some(codes) = growths(universe, &census.active.places, &control.quiet())? {
                    census.active = Default::default();
                    let mut table = Table::of(&census, universe, soup, true);
                    codes.iter().for_each(|code| table.count_growth(code, universe.rule(), soup.map(|soup| soup.seed)));
                    return Ok((table, None));
                }
            }
        }
    }
}
