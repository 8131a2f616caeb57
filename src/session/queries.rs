//! Answers questions about the board.

use std::sync::Arc;

use super::edits::lift;
use super::protocol::{Answer, Inspection, Query};
use super::publish::Publisher;
use super::stamp::Stamp;
use crate::analysis::counting::inspection::inspect;
use crate::analysis::counting::sighting::{Sighting, SightingKind};
use crate::analysis::landmarks::fires::next_fire;
use crate::analysis::objects::rarity::Rarity;
use crate::analysis::objects::scope::check_has_objects;
use crate::analysis::tracing::specimen::Specimen;
use crate::engine::as_bytes::Plain;
use crate::engine::error::Result;
use crate::engine::{Control, Error, Pattern, Point, Rect, Rule, Universe};
use crate::format::{Format, FormatError};
use crate::history::History;

/// A larger copy stays inside the program: as text it would run to hundreds of megabytes.
const MOST_BYTES_AS_TEXT: u64 = 12 << 20;

pub(super) fn answer(query: Query, history: &mut History, publisher: &Publisher, control: &Control) -> Result<Answer> {
    let (universe, colourist) = (&mut history.universe, &publisher.colourist);
    let plain = |stamp: Stamp| Answer::Stamp { stamp, rule: None, notice: None };
    Ok(match query {
        Query::Extent { everything: true } | Query::Bounds => Answer::Rect(universe.bounds()),
        Query::Extent { everything: false } => Answer::Rect(universe.bulk()),
        Query::Inspect(cell) => Answer::Inspection(inspection(universe, cell, control)?.map(Arc::new)),
        Query::Lift(rect) => plain(Stamp::new(lift(rect, universe, control)?, rect, universe.rule())),
        Query::Copy(rect) => copy(universe, rect, control)?,
        Query::Read(text) => read(&text, universe, control)?,
        Query::StampOf(pattern) => stamp_of(&pattern, Some(pattern.rule), universe, control)?,
        Query::Turn(stamp, orientation) => plain(stamp.turned(orientation, universe.rule().is_hexagonal())),
        Query::Adapt(stamp) => {
            let (stamp, notice) = stamp.adapted_to(universe.rule());
            Answer::Stamp { stamp, rule: None, notice }
        }
        Query::Phase(stamp, is_forwards) => plain(stamp.stepped(is_forwards, universe, control)?),
        // No board could hold them in one piece where they are.
        Query::Snapshot(Some(rect)) if universe.board().is_across_seam(rect) => {
            let cells = lift(rect, universe, control)?;
            Answer::Snapshot(
                Pattern { rule: universe.rule(), generation: universe.generation(), ..cells.into() }.into(),
                None,
            )
        }
        Query::Snapshot(Some(rect)) => Answer::Snapshot(universe.excerpt(rect)?.into(), None),
        Query::Snapshot(None) => {
            Answer::Snapshot(history.pattern().into(), history.is_at_last_change().then(|| history.revision()))
        }
        Query::Photograph(shot) => {
            universe.config().afford_in_all(u128::from(universe.bytes()) + shot.bytes(false))?;
            Answer::Pixels(Plain(shot.take(universe, &mut colourist.clone(), false)).into())
        }
        Query::Fire { from, visited } => Answer::Rect(next_fire(universe, from, &visited, control)?),
        Query::Past => Answer::Past(history.recipe(), publisher.settling_watch.settled()),
        Query::Scene => {
            // A job has no second board, so the ripples would be in its first frame alone.
            let mut colourist = colourist.clone();
            colourist.ripples = None;
            Answer::Scene(history.pattern().into(), colourist.into())
        }
    })
}

fn inspection(universe: &Universe, cell: Point, control: &Control) -> Result<Option<Inspection>> {
    if check_has_objects(universe.rule(), universe.board()).is_err() {
        return Ok(state_at(universe, cell));
    }
    let Some(sighting) = inspect(universe, cell, control)? else {
        return Ok(state_at(universe, cell).filter(|_| universe.rule().has_markings()));
    };
    let specimen = Specimen::of(&sighting, universe.rule(), universe.generation());
    let Sighting { kind, bounds, population, .. } = sighting;
    let (title, object) = match &kind {
        SightingKind::Object(object) => (object.name.unwrap_or(object.kind()), Some(object)),
        SightingKind::Active => ("active region", None),
        SightingKind::HeldByEdge => ("held by the board's edge", None),
    };
    let rarity = object.and_then(|object| Rarity::of(&object.apgcode, universe.rule()));
    let facts =
        object.iter().flat_map(|object| object.facts()).chain(rarity.map(|rarity| ("rarity", rarity.to_string())));
    Ok(Some(Inspection {
        title: title.into(),
        facts: facts.map(|(label, value)| (label.into(), value)).collect(),
        population: population as usize,
        bounds,
        generation: universe.generation(),
        velocity: specimen.as_ref().and_then(Specimen::velocity),
        specimen: specimen.map(Arc::new),
    }))
}

fn state_at(universe: &Universe, cell: Point) -> Option<Inspection> {
    let state = Some(universe.state(cell)).filter(|&state| state != 0)?;
    let (title, bounds, generation) = (format!("state {state}"), Rect::at(cell, 1, 1), universe.generation());
    Some(Inspection { title, facts: Vec::new(), population: 1, bounds, generation, velocity: None, specimen: None })
}

fn refusal(verb: &str, error: FormatError) -> Error {
    match error {
        FormatError::Engine(Error::Cancelled) => Error::Cancelled,
        _ => Error::Invalid(format!("cannot {verb}: {error}")),
    }
}

pub(super) fn copy(universe: &Universe, rect: Rect, control: &Control) -> Result<Answer> {
    let (stamp, mut rle) =
        (Stamp::new(lift(rect, universe, control)?, rect, universe.rule()).with_heading(universe, control), Vec::new());
    if stamp.cells.bytes() <= MOST_BYTES_AS_TEXT {
        let pattern = Pattern { rule: universe.rule(), ..(*stamp.cells).clone().into() };
        pattern.write(Format::Rle, &mut rle, universe.config(), control).map_err(|error| refusal("copy", error))?;
    }
    // The first line is the position, which means nothing to a paste.
    let text = String::from_utf8_lossy(&rle).split_once('\n').map(|(_, rle)| rle.to_owned());
    Ok(Answer::Copied { stamp, text })
}

fn read(text: &str, universe: &Universe, control: &Control) -> Result<Answer> {
    let pattern =
        Pattern::read(text.as_bytes(), universe.config(), control).map_err(|error| refusal("paste", error))?;
    let names_rule = !pattern.rule.is_conway() || text.to_ascii_lowercase().contains("rule");
    stamp_of(&pattern, names_rule.then_some(pattern.rule), universe, control)
}

fn stamp_of(pattern: &Pattern, rule: Option<Rule>, universe: &Universe, control: &Control) -> Result<Answer> {
    let cause = pattern.description.notice.as_deref().unwrap_or("the pattern is empty");
    let frame = pattern.bounds().ok_or_else(|| Error::Invalid(format!("cannot paste: {cause}")))?;
    let stamp = Stamp::new(pattern.cells(universe.config(), control)?.into_owned(), frame, pattern.rule)
        .with_heading(universe, control);
    Ok(Answer::Stamp { stamp, rule, notice: pattern.description.notice.clone() })
}
