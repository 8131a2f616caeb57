//! Tells what would come of a stamp, by running its surroundings with and without it.

use serde::{Deserialize, Serialize};

use super::counting::sighting::Seen;
use super::counting::survey::Surveyor;
use super::objects::scope::check_has_objects;
use super::objects::specimen::Specimen;
use super::ripples::outcome::by_kind;
use crate::engine::error::Result;
use crate::engine::{Blend, Cells, Control, Engine, Pattern, Point, Rect, Universe};
use crate::words::so_many;

/// A multiple of the common periods.
pub(crate) const AHEAD: u128 = 360;
/// Room for the bodies of spaceships.
const MARGIN: i64 = 20;
/// The generations within which an eater or a reflector is whole again.
const LONGEST_HIT: u32 = 60;
const MOST_CELLS: usize = 4000;
const MOST_NAMED: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Foresight {
    /// Some cells that would be alive only with the stamp, and only without it.
    pub gained: Vec<Point>,
    pub lost: Vec<Point>,
    /// None in a rule without objects.
    pub words: Option<String>,
}

/// `place` puts the stamp's cells, which lie in `stamp`, on a board.
pub(crate) fn foresee(
    universe: &Universe,
    stamp: Rect,
    place: impl Fn(&mut Universe) -> Result<()>,
    control: &Control,
) -> Result<Foresight> {
    // In Life, nothing crosses empty space at more than half a cell in a generation.
    let reach = AHEAD as i64 / if universe.rule().without_markings().is_conway() { 2 } else { 1 } + MARGIN;
    // Twice that is copied, since the missing cells beyond the copy's edge are felt as far inwards.
    let (area, config) = (stamp.grown(2 * reach), universe.config().clone().with_engine(Engine::Tiles));
    let surroundings = match universe.board().finite_rect().filter(|board| board.area() <= area.area()) {
        Some(_) => universe.pattern(),
        None => universe.cut_out(area)?,
    };
    let start = |pattern: &Pattern| Universe::new(pattern, &config, control);
    let mut with = start(&surroundings)?;
    let before = with.copy(stamp)?;
    place(&mut with)?;
    if with.copy(stamp)? == before && !before.is_empty() {
        return Ok(Foresight { words: Some("no change, as it is there already".into()), ..Foresight::default() });
    }
    let mut alone = start(&Pattern { content: Default::default(), ..surroundings.clone() })?;
    place(&mut alone)?;
    let mut boards = Boards { with, without: start(&surroundings)?, alone };
    for board in [&mut boards.with, &mut boards.without, &mut boards.alone] {
        board.advance(AHEAD, control)?;
        control.check()?;
    }
    let [gained, lost, _] = boards.gained_lost_and_own()?;
    let some = |cells: &Cells| cells.points().take(MOST_CELLS).collect();
    let words = match check_has_objects(universe.rule(), boards.with.board()) {
        Ok(()) => Some(boards.in_words(control)?),
        Err(_) => None,
    };
    Ok(Foresight { gained: some(&gained), lost: some(&lost), words })
}

/// The surroundings with the stamp and without it, and the stamp on an empty board.
struct Boards {
    with: Universe,
    without: Universe,
    alone: Universe,
}

impl Boards {
    /// The cells that are there only with the stamp, only without it, and on its own board.
    fn gained_lost_and_own(&self) -> Result<[Cells; 3]> {
        let all = |board: &Universe| board.copy_live(board.board().rect());
        let (with, without) = (all(&self.with)?, all(&self.without)?);
        Ok([less(with.clone(), &without), less(without, &with), all(&self.alone)?])
    }

    fn in_words(&mut self, control: &Control) -> Result<String> {
        let [gained, lost, own] = self.gained_lost_and_own()?;
        let own_objects = objects_among(&own, &self.alone, control)?;
        if lost.is_empty() && gained == own && !own.is_empty() {
            return Ok("it meets nothing".into());
        } else if lost.is_empty() && gained.is_empty() {
            return Ok(match &own_objects[..] {
                [Some(ship)] if ship.velocity().is_some() => format!("{} eaten", ship.title()),
                _ => "nothing left".into(),
            });
        }
        let (made, gone) =
            (objects_among(&gained, &self.with, control)?, objects_among(&lost, &self.without, control)?);
        let words = self.stream_in_words(control)?.or_else(|| collision_in_words(made, gone, own_objects));
        Ok(words.unwrap_or_else(|| "still burning".into()))
    }

    /// If the stamp stays whole, and only eats or turns spaceships. In a stream it is hit again and again, so this looks
    /// for the moment between two hits.
    fn stream_in_words(&mut self, control: &Control) -> Result<Option<String>> {
        let mut quietest: Option<[Cells; 2]> = None;
        for _ in 0..LONGEST_HIT {
            let [gained, lost, own] = self.gained_lost_and_own()?;
            let (is_whole, others) = (!own.is_empty() && less(own.clone(), &gained).is_empty(), less(gained, &own));
            if is_whole && quietest.as_ref().is_none_or(|[fewest, _]| others.population() < fewest.population()) {
                quietest = Some([others, lost]);
            }
            control.check()?;
            [&mut self.with, &mut self.without, &mut self.alone].into_iter().try_for_each(|board| board.step(1))?;
        }
        let Some([others, lost]) = quietest else { return Ok(None) };
        let ships = |cells: &Cells| -> Result<Option<Vec<Specimen>>> {
            let pattern =
                Pattern { rule: self.with.rule().without_markings(), board: self.with.board(), ..cells.clone().into() };
            let objects = objects_among(cells, &Universe::new(&pattern, self.with.config(), control)?, control)?;
            Ok(objects.into_iter().map(|object| object.filter(|object| object.velocity().is_some())).collect())
        };
        Ok(match ships(&others)?.zip(ships(&lost)?) {
            Some((turned, _)) if !turned.is_empty() => Some(format!("{} turned", listed(&turned))),
            Some((_, eaten)) if !eaten.is_empty() => Some(format!("{} eaten", listed(&eaten))),
            _ => None,
        })
    }
}

fn less(mut cells: Cells, others: &Cells) -> Cells {
    cells.blend(others, Blend::Erase);
    cells
}

/// Those that have any of `cells`. A fire is None.
fn objects_among(cells: &Cells, universe: &Universe, control: &Control) -> Result<Vec<Option<Specimen>>> {
    let (Some(bounds), mut sightings) = (cells.bounds(), Vec::new()) else { return Ok(Vec::new()) };
    Surveyor::of(universe).survey(universe, Some(bounds), &control.quiet(), |all| all, |all| sightings.extend(all))?;
    let has_any = |seen: &Seen| match seen.specimen() {
        Some(specimen) => specimen.live_cells().any(|cell| cells.contains(universe.board().wrap(cell))),
        None => !cells.within(seen.bounds()).is_empty(),
    };
    Ok(sightings
        .iter()
        .filter(|sighting| has_any(&sighting.seen))
        .map(|sighting| sighting.seen.specimen().cloned())
        .collect())
}

/// `own` is what the stamp becomes on an empty board. None if something burns.
fn collision_in_words(
    mut made: Vec<Option<Specimen>>,
    gone: Vec<Option<Specimen>>,
    own: Vec<Option<Specimen>>,
) -> Option<String> {
    let is_alike = |a: &Option<Specimen>, b: &Option<Specimen>| {
        a.as_ref().zip(b.as_ref()).is_some_and(|(a, b)| a.bounds == b.bounds && a.object == b.object)
    };
    let stays_in_part = made.extract_if(.., |made| own.iter().any(|own| is_alike(own, made))).count() > 0;
    let made: Vec<Specimen> = made.into_iter().collect::<Option<_>>()?;
    let [gone, own]: [Vec<Specimen>; 2] = [gone, own].map(|objects| objects.into_iter().flatten().collect());
    let are_ships =
        |objects: &[Specimen]| !objects.is_empty() && objects.iter().all(|object| object.velocity().is_some());
    Some(if are_ships(&made) && are_ships(&own) && gone.is_empty() {
        format!("{} turned", listed(&made))
    } else if made.is_empty() && !stays_in_part {
        "nothing left".into()
    } else if made.is_empty() {
        format!("{} destroyed", if gone.is_empty() { "a part of it".into() } else { listed(&gone) })
    } else {
        listed(&made)
    })
}

/// Such as "block", or "2 gliders, a pond and more".
fn listed(objects: &[Specimen]) -> String {
    if let [only] = objects {
        return only.title();
    }
    let kinds = by_kind(objects);
    let named: Vec<String> =
        kinds.iter().take(MOST_NAMED).map(|alike| so_many(alike.len(), &alike[0].title())).collect();
    named.join(", ") + if kinds.len() > MOST_NAMED { " and more" } else { "" }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Config;
    use crate::testing::{GLIDER, cells, cells_of, start};

    fn words(board: &Cells, stamp: &Cells) -> String {
        let universe = start(&board.clone().into(), &Config::default());
        let place = |board: &mut Universe| board.blend(stamp, Blend::Or);
        foresee(&universe, stamp.bounds().unwrap(), place, &Control::new()).unwrap().words.unwrap()
    }

    /// A preset's cells in the rectangle of its glider, and the rest.
    fn apart(name: &str, glider: Rect) -> [Cells; 2] {
        let mut rest = cells_of(&Pattern::preset(name).unwrap());
        let glider = rest.within(glider);
        rest.blend(&glider, Blend::Erase);
        assert_eq!(glider.population(), 5, "{name}");
        [glider, rest]
    }

    #[test]
    fn the_outcome_is_named_whichever_part_is_in_hand() {
        let [glider, snark] = apart("snark", Rect::at(Point::new(20, 2), 3, 3));
        assert_eq!([words(&snark, &glider), words(&glider, &snark)], ["glider turned"; 2]);
        assert_eq!(words(&snark.shifted(0, 100), &glider), "it meets nothing");

        let (glider, eater) = (cells(GLIDER), cells("2o$obo$2bo$2b2o!").shifted(10, 10));
        assert!(words(&eater, &eater).starts_with("no change"));
        assert_eq!([words(&eater, &glider), words(&glider, &eater)], ["glider eaten"; 2]);

        let mut gun = start(&Pattern::preset("gosper-glider-gun").unwrap(), &Config::default());
        gun.step(120).unwrap();
        let stream = |across: i64| words(&gun.copy(Rect::WORLD).unwrap(), &eater.clone().shifted(across, 40));
        let outcomes: Vec<String> = (45..60).map(stream).collect();
        assert!(outcomes.iter().any(|words| words.ends_with("gliders eaten")), "{outcomes:?}");

        let [first, second] = apart("block-from-two-gliders", Rect::at(Point::new(0, -20), 3, 40));
        assert_eq!(words(&first, &second), "block");
        let block = |across: i64| words(&cells("2o$2o!").shifted(10 + across, 10), &glider);
        assert!((-6..=6).map(block).any(|words| words == "nothing left"));
    }
}
