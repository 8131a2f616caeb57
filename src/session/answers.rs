//! Answers questions about the board.

use std::sync::Arc;
use std::time::Duration;

use super::aiming::aim;
use super::edits::lift;
use super::publish::Publisher;
use super::questions::*;
use super::stamp::Stamp;
use crate::analysis::counting::inspection::inspect;

use crate::analysis::landmarks::fires::next_fire;
use crate::analysis::objects::scope::check_has_objects;
use crate::analysis::tracing::track::{Presence, Track};
use crate::engine::error::Result;
use crate::engine::{Control, Error, Pattern, Rect, Rule, SharedPattern, Universe};
use crate::format::{Format, FormatError, ReadOptions};
use crate::history::{History, Recipe};
use crate::picture::photo::Photo;

/// A larger copy stays inside the program: as text it would run to hundreds of megabytes.
const MOST_BYTES_AS_TEXT: u64 = 12 << 20;

/// A click that follows has to wait for it.
const LONGEST_AIM: Duration = Duration::from_secs(1);

pub(super) struct Answerer<'a> {
    pub history: &'a mut History,
    pub publisher: &'a Publisher,
    pub reading: &'a ReadOptions,
    pub control: &'a Control,
}

impl Answers<Extent> for Answerer<'_> {
    fn answer(&mut self, Extent { everything }: Extent) -> Result<Option<Rect>> {
        Ok(if everything { self.history.universe.bounds() } else { self.history.universe.bulk() })
    }
}

impl Answers<Inspect> for Answerer<'_> {
    fn answer(&mut self, Inspect { cell }: Inspect) -> Result<Option<Inspection>> {
        let universe = &self.history.universe;
        let state = Some(universe.state(cell)).filter(|&state| state != 0).map(|state| Inspection::State(cell, state));
        if check_has_objects(universe.rule(), universe.board()).is_err() {
            return Ok(state);
        }
        let seen = inspect(universe, cell, self.control)?;
        // Of a cell that is part of no object, the state says more than that it is active.
        let seen = seen.filter(|seen| {
            seen.specimen().is_some() || state.is_none() || universe.rule().without_markings().states() == 2
        });
        Ok(seen.map(Inspection::Seen).or(state.filter(|_| universe.rule().states() > 2)))
    }
}

impl Answers<IsThere> for Answerer<'_> {
    fn answer(&mut self, IsThere { specimen }: IsThere) -> Result<bool> {
        let universe = &self.history.universe;
        let track = Track::of(&specimen, universe.config(), self.control)?;
        let Some(track) = track.filter(|_| universe.rule().without_markings() == specimen.object.rule) else {
            return Ok(false);
        };
        Ok(track.presence(universe, universe.generation())? != Presence::Broken)
    }
}

impl Answers<NextFire> for Answerer<'_> {
    fn answer(&mut self, NextFire { from, visited }: NextFire) -> Result<Option<Rect>> {
        next_fire(&mut self.history.universe, from, &visited, self.control)
    }
}

impl Answers<Lift> for Answerer<'_> {
    fn answer(&mut self, Lift { rect }: Lift) -> Result<Stamp> {
        let universe = &self.history.universe;
        Ok(Stamp::new(lift(rect, universe, self.control)?, rect, universe.rule()))
    }
}

impl Answers<CopyCells> for Answerer<'_> {
    fn answer(&mut self, CopyCells { rect }: CopyCells) -> Result<Copied> {
        copy(&self.history.universe, rect, self.control)
    }
}

impl Answers<ReadStamp> for Answerer<'_> {
    fn answer(&mut self, ReadStamp { text }: ReadStamp) -> Result<NewStamp> {
        let (universe, control) = (&self.history.universe, self.control);
        let pattern =
            self.reading.read(text.as_bytes(), universe.config(), control).map_err(|error| refusal("paste", error))?;
        let names_rule = !pattern.rule.is_conway() || text.to_ascii_lowercase().contains("rule");
        stamp_of(&pattern, names_rule.then_some(pattern.rule), universe, control)
    }
}

impl Answers<StampOf> for Answerer<'_> {
    fn answer(&mut self, StampOf { pattern }: StampOf) -> Result<NewStamp> {
        stamp_of(&pattern, Some(pattern.rule), &self.history.universe, self.control)
    }
}

impl Answers<AdaptStamp> for Answerer<'_> {
    fn answer(&mut self, AdaptStamp { stamp }: AdaptStamp) -> Result<NewStamp> {
        let (stamp, notice) = stamp.adapted_to(self.history.universe.rule());
        Ok(NewStamp { stamp, rule: None, notice })
    }
}

impl Answers<TurnStamp> for Answerer<'_> {
    fn answer(&mut self, TurnStamp { stamp, orientation }: TurnStamp) -> Result<Stamp> {
        Ok(stamp.turned(orientation, self.history.universe.rule().is_hexagonal()))
    }
}

impl Answers<StepStamp> for Answerer<'_> {
    fn answer(&mut self, StepStamp { stamp, is_forwards }: StepStamp) -> Result<Stamp> {
        stamp.stepped(is_forwards, &self.history.universe, self.control)
    }
}

impl Answers<TakeAim> for Answerer<'_> {
    fn answer(&mut self, TakeAim { stamp, cell, mode, view }: TakeAim) -> Result<Aim> {
        Ok(aim(&stamp, cell, mode, view, &self.history.universe, &self.control.giving_up_after(LONGEST_AIM)))
    }
}

impl Answers<Snapshot> for Answerer<'_> {
    fn answer(&mut self, Snapshot { part }: Snapshot) -> Result<SharedPattern> {
        let universe = &self.history.universe;
        let pattern = match part {
            None => self.history.pattern(),
            // No board could hold them in one piece where they are.
            Some(rect) if universe.board().is_across_seam(rect) => Pattern {
                rule: universe.rule(),
                generation: universe.generation(),
                ..lift(rect, universe, self.control)?.into()
            },
            Some(rect) => universe.excerpt(rect)?,
        };
        Ok(pattern.into())
    }
}

impl Answers<Photograph> for Answerer<'_> {
    fn answer(&mut self, Photograph { shot }: Photograph) -> Result<Arc<Photo>> {
        let universe = &mut self.history.universe;
        universe.config().afford_in_all(u128::from(universe.bytes()) + shot.bytes(false))?;
        Ok(shot.photograph(universe, &mut self.publisher.colourist.clone()).into())
    }
}

impl Answers<Capture> for Answerer<'_> {
    fn answer(&mut self, Capture { subject }: Capture) -> Result<Captured> {
        Ok(match subject {
            Subject::Cells(part) => {
                Captured::Cells(self.answer(Snapshot { part })?, part.is_none().then(|| self.history.copied_at()))
            }
            Subject::Picture(shot, view) => {
                Captured::Picture(self.answer(Photograph { shot })?, self.history.small_place(view))
            }
            Subject::Film(view) => {
                // A job has no second board, so the ripples would be in its first frame alone.
                let mut colourist = self.publisher.colourist.clone();
                colourist.ripples = None;
                Captured::Film(self.history.pattern().into(), colourist.into(), self.history.small_place(view))
            }
        })
    }
}

impl Answers<Past> for Answerer<'_> {
    fn answer(&mut self, _: Past) -> Result<Recipe> {
        Ok(self.history.recipe())
    }
}

fn refusal(verb: &str, error: FormatError) -> Error {
    match error {
        FormatError::Engine(Error::Cancelled) => Error::Cancelled,
        _ => Error::Invalid(format!("cannot {verb}: {error}")),
    }
}

pub(super) fn copy(universe: &Universe, rect: Rect, control: &Control) -> Result<Copied> {
    let (stamp, mut rle) =
        (Stamp::new(lift(rect, universe, control)?, rect, universe.rule()).with_heading(universe, control), Vec::new());
    if stamp.cells.bytes() <= MOST_BYTES_AS_TEXT {
        let pattern = Pattern { rule: universe.rule(), ..(*stamp.cells).clone().into() };
        pattern.write(Format::Rle, &mut rle, universe.config(), control).map_err(|error| refusal("copy", error))?;
    }
    // The first line is the position, which means nothing to a paste.
    let text = String::from_utf8_lossy(&rle).split_once('\n').map(|(_, rle)| rle.to_owned());
    Ok(Copied { stamp, text })
}

pub(super) fn stamp_of(
    pattern: &Pattern,
    rule: Option<Rule>,
    universe: &Universe,
    control: &Control,
) -> Result<NewStamp> {
    let stamp = Stamp::of_pattern(pattern, universe.config(), control)?.with_heading(universe, control);
    Ok(NewStamp { stamp, rule, notice: pattern.description.notice.clone() })
}
