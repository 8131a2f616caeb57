//! Names puffers and guns, whose population grows by the same amount in every period.

use super::groups::groups;
use crate::analysis::counting::census::Instance;
use crate::analysis::settling::{SAMPLE_EVERY, populations};
use crate::engine::error::Result;
use crate::engine::{Blend, Cells, Control, Engine, Pattern, Point, Rect, Universe};

const LONGEST_PERIOD: usize = 1536;
/// All that makes the growth lies this near to where it is active.
const RADIUS: i64 = 128;
/// Cut off from its trail, it needs a while to be regular again.
const WARM_UP: usize = 1000;
/// The whole board has grown for about as long as a part is run. So a part with this many times its cells has exploded.
const MOST_GROWTH: u128 = 8;
/// A board with more active regions than this has more going on than growth.
const MOST_REGIONS: usize = 64;

/// The period of the population, if `text` is the code of a linear growth.
pub(crate) fn period_of_code(text: &str) -> Option<u64> {
    let [period, step, gain, digest] = *text.strip_prefix("yl")?.split('_').collect::<Vec<_>>() else { return None };
    let is_digest = digest.len() == 32 && digest.bytes().all(|digit| digit.is_ascii_hexdigit());
    period.parse().ok().filter(|_| is_digest && step.parse::<u64>().is_ok() && gain.parse::<u64>().is_ok())
}

/// The code of each growth on a board whose population grows steadily. Where one is too large to be cut out, or lives
/// off another, all are taken for one.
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
        let Some(code) = code else {
            return Ok(code_of_all(universe, regions, control)?.map(|code| vec![code]));
        };
        codes.push(code);
    }
    Ok(Some(codes))
}

fn code_of_all(universe: &Universe, regions: &[Instance], control: &Control) -> Result<Option<String>> {
    let middles: Vec<Point> = regions.iter().map(|region| region.middle).collect();
    // The whole board comes second, since an oscillator anywhere on it would lengthen the period.
    match code_alone(universe, uncut(universe, Rect::around(&middles).grown(RADIUS))?, control)? {
        None => code_alone(universe, universe.copy_live(Rect::WORLD)?, control),
        code => Ok(code),
    }
}

/// The board without what moves or burns. That shows a trail which is in one piece with its puffer.
pub(crate) fn trail(universe: &Universe, control: &Control) -> Result<Universe> {
    let (mut later, mut cells) = (universe.twin(control)?, universe.copy_live(Rect::WORLD)?);
    later.advance(SAMPLE_EVERY, control)?;
    let (later, range) = (later.copy_live(Rect::WORLD)?, universe.rule().range().into());
    let changes = |island: &Vec<Point>| island.iter().any(|&cell| later.state(cell) != cells.state(cell));
    let changing = groups(cells.points(), &cells, range).into_iter().filter(changes).flatten().collect();
    cells.blend(&changing, Blend::Erase);
    on_their_own(cells, universe, control)
}

pub(super) fn on_their_own(cells: Cells, home: &Universe, control: &Control) -> Result<Universe> {
    let pattern = Pattern { rule: home.rule().without_markings(), generation: home.generation(), ..cells.into() };
    Universe::new(&pattern, &home.config().clone().with_engine(Engine::Tiles), control)
}

fn code_alone(home: &Universe, cells: Cells, control: &Control) -> Result<Option<String>> {
    let (mut alone, mut series) = (on_their_own(cells, home, control)?, Vec::new());
    let most_cells = MOST_GROWTH * home.live_population();
    while series.len() < WARM_UP + 3 * LONGEST_PERIOD {
        series.extend(populations(&mut alone, SAMPLE_EVERY as usize, control)?);
        if alone.population() > most_cells {
            return Ok(None);
        }
    }
    Ok(code(&series[WARM_UP..][..3 * LONGEST_PERIOD]))
}

/// The cells in `rect`, less the clusters that its border cuts: what is left of those could burn.
pub(super) fn uncut(universe: &Universe, rect: Rect) -> Result<Cells> {
    let reach = 2 * i64::from(universe.rule().range());
    let mut cells = universe.copy_live(rect.grown(reach))?;
    let is_cut = |group: &Vec<Point>| !rect.covers(Rect::around(group));
    let cut = groups(cells.points(), &cells, reach).into_iter().filter(is_cut).flatten().collect();
    cells.blend(&cut, Blend::Erase);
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
