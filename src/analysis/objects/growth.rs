//! Names puffers and guns, whose population grows by the same amount in every period.

use crate::analysis::counting::census::Instance;
use crate::analysis::settling::populations;
use crate::engine::error::Result;
use crate::engine::{Cells, Control, Engine, Pattern, Point, Rect, Universe};

const LONGEST_PERIOD: usize = 1536;
/// All that makes the growth lies this near to where it is active.
const RADIUS: i64 = 128;
/// Cut off from its trail, it needs a while to be regular again.
const WARM_UP: u128 = 1000;
/// A board with more active regions than this has more going on than growth.
const MOST_REGIONS: usize = 64;

/// The period of the population, if `text` is the code of a linear growth.
pub(crate) fn period_of_code(text: &str) -> Option<u64> {
    let [period, step, gain, digest] = *text.strip_prefix("yl")?.split('_').collect::<Vec<_>>() else { return None };
    let is_digest = digest.len() == 32 && digest.bytes().all(|digit| digit.is_ascii_hexdigit());
    period.parse().ok().filter(|_| is_digest && step.parse::<u64>().is_ok() && gain.parse::<u64>().is_ok())
}

/// The code of each growth, if those account for all the active regions.
pub(crate) fn growths(universe: &Universe, regions: &[Instance], control: &Control) -> Result<Option<Vec<String>>> {
    if regions.is_empty() || regions.len() > MOST_REGIONS {
        return Ok(None);
    }
    let (mut unexplained, mut codes) = (regions.to_vec(), Vec::new());
    while let Some(Instance { middle, .. }) = unexplained.pop() {
        let rect = Rect::at(middle, 1, 1).grown(RADIUS);
        unexplained.retain(|other| !rect.contains(other.middle));
        let mut code = code_alone(universe, uncut(universe, rect)?, control)?;
        if code.is_none() {
            // It may be in one piece with its trail.
            code = code_alone(universe, universe.copy_live(rect)?, control)?;
        }
        let Some(code) = code else { return Ok(None) };
        codes.push(code);
    }
    Ok(Some(codes))
}

fn code_alone(home: &Universe, cells: Cells, control: &Control) -> Result<Option<String>> {
    let pattern = Pattern { rule: home.rule().without_markings(), generation: home.generation(), ..cells.into() };
    let mut alone = Universe::new(&pattern, &home.config().clone().with_engine(Engine::Tiles), control)?;
    alone.advance(WARM_UP, control)?;
    Ok(code(&populations(&mut alone, 3 * LONGEST_PERIOD, control)?))
}

/// The cells in `rect`, less the clusters that its border cuts: what is left of those could burn.
pub(super) fn uncut(universe: &Universe, rect: Rect) -> Result<Cells> {
    let mut cells = universe.copy_live(rect.grown(2))?;
    let mut cut: Vec<Point> = cells.points().filter(|&cell| !rect.contains(cell)).collect();
    while let Some(cell) = cut.pop() {
        cells.drain(Rect::at(cell, 1, 1).grown(2), |near| cut.push(near));
    }
    Ok(cells)
}

/// Catagolue's code: the period, the period of the gain over one period, that gain's sum, and a
/// digest of its higher moments.
fn code(populations: &[u128]) -> Option<String> {
    let gains = |step: usize| populations.windows(step + 1).map(move |part| part[step] as i128 - part[0] as i128);
    let repeats = |period: usize, again: usize| gains(period).zip(gains(period).skip(again)).all(|(a, b)| a == b);
    let period = (1..=LONGEST_PERIOD).find(|&period| repeats(period, period))?;
    let step = (1..=period).find(|&step| repeats(period, step))?;
    let [sum, squares, cubes]: [i128; 3] =
        [1, 2, 3].map(|power| gains(step).take(period).map(|gain| gain.pow(power)).sum());
    (sum > 0).then(|| format!("yl{period}_{step}_{sum}_{:x}", md5::compute(format!("{squares}#{cubes}"))))
}
