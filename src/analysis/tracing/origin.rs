//! Finds the generation at which an object formed.
//!
//! The board is replayed once, in strides. Only the object's surroundings are looked at in every
//! generation: they are cut out at the start of a stride, with all that could reach it by the end.
//! A long time in which the board has settled is leapt over.

use std::sync::Arc;

use super::track::{Presence, Track};
use crate::analysis::settling::{Fate, SAMPLE_EVERY, Settler};
use crate::engine::error::{Result, invalid};
use crate::engine::{Control, Engine, Pattern, Universe};

const STRIDE: u128 = SAMPLE_EVERY;
/// No more generations than this are looked at one by one.
const LONGEST_PAST: u128 = 10_000_000;
/// A shorter time is looked at even on a settled board, which a glider may yet stir up.
const SHORTEST_LEAP: u128 = 100_000;
/// The past that is kept reaches at least this far back from the object's forming.
pub(crate) const LONGEST_LEAD: u128 = 48;
/// It is exact for this long after the forming, and this far around the object.
pub(crate) const LONGEST_WATCH: u128 = 128;
const KEPT_AROUND: i64 = (2 * STRIDE + LONGEST_LEAD + 2 * LONGEST_WATCH) as i64;

pub(crate) struct Origin {
    /// The first generation at which nothing touched the object, after the last at which it lacked a cell.
    pub formed: u128,
    /// Its surroundings some time before that, or at the board's start, and after each edit since.
    pasts: Vec<Arc<Pattern>>,
}

impl Origin {
    /// What to run to see the surroundings at a generation shortly before the forming.
    pub(crate) fn past(&self, generation: u128) -> Option<&Pattern> {
        self.pasts.iter().rfind(|past| past.generation <= generation).map(Arc::as_ref)
    }
}

/// A change to the board at a generation.
pub(crate) type Intervention<'a> = (u128, &'a dyn Fn(&mut Universe) -> Result<()>);

/// `universe` is at the board's start, and is run through its `edits` to `end`, where the object is known to be.
pub(crate) fn origin(
    track: &Track,
    universe: &mut Universe,
    edits: &[Intervention<'_>],
    end: u128,
    control: &Control,
) -> Result<Origin> {
    let (start, on_tiles) = (universe.generation(), universe.config().clone().with_engine(Engine::Tiles));

    let around = |universe: &Universe, margin: i64| {
        let generation = universe.generation();
        let passed = track.bounds(generation).union(track.bounds(generation + STRIDE));
        universe.cut_out(passed.grown(margin * i64::from(universe.rule().range())))
    };
    let (mut edits, mut pasts) = (edits.iter().peekable(), Vec::<Arc<Pattern>>::new());
    let (mut found, mut settler) = (None, None);
    loop {
        let now = universe.generation();
        control.report((now - start) as f64, (end - start) as f64);
        while let Some((_, edit)) = edits.next_if(|(generation, _)| *generation <= now) {
            edit(universe)?;
            settler = None;
        }
        let undisturbed_until = edits.peek().map_or(end, |(generation, _)| *generation);
        let fate = match &mut settler {
            _ if undisturbed_until - now < SHORTEST_LEAP => None,
            Some(settler) => Settler::sample(settler, universe),
            None => {
                settler = Some(Settler::with_usual_caps(universe, STRIDE));
                None
            }
        };
        match fate {
            Some(Fate::Settled(_)) if edits.peek().is_none() && found.is_some() => break,
            Some(Fate::Settled(_)) if edits.peek().is_some() => {
                universe.advance(undisturbed_until - now - STRIDE, &control.quiet())?;
                control.check()?;
                continue;
            }
            Some(_) if undisturbed_until - now > LONGEST_PAST => {
                return invalid(format!(
                    "a board that does not settle can be traced through at most {LONGEST_PAST} generations"
                ));
            }
            _ => {}
        }
        pasts.push(around(universe, KEPT_AROUND)?.into());
        pasts.drain(..pasts.iter().rposition(|past| past.generation + LONGEST_LEAD <= now).unwrap_or(0));

        let next = edits.peek().map_or(u128::MAX, |(generation, _)| *generation).min(now + STRIDE).min(end + 1);
        let mut near = Universe::new(&around(universe, STRIDE as i64 + 2)?, &on_tiles, &control.quiet())?;
        for generation in now..next {
            match track.presence(&near, generation)? {
                Presence::Broken => found = None,
                Presence::Clear => _ = found.get_or_insert_with(|| Origin { formed: generation, pasts: pasts.clone() }),
                Presence::Touched => {}
            }
            near.advance(1, &control.quiet())?;
        }
        control.check()?;
        if next > end || (universe.is_asleep() && edits.peek().is_none() && next - now > 1) {
            break;
        }
        universe.advance(next - now, &control.quiet())?;
        control.check()?;
    }
    found.map_or_else(|| invalid("that object is no longer part of the board's past"), Ok)
}
