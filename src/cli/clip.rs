//! `lifescope render --clip`.

use std::sync::Arc;

use anyhow::Result;
use clap::ValueEnum;

use super::pointing::object_at;
use super::progress;
use crate::analysis::ripples::disturbance::outcome_of_toggling;
use crate::clips::Subject;
use crate::engine::{Blend, Point, Rect, Universe};
use crate::history::{Change, Edit, Place, Recipe};

/// The cells that the clip's place shows around its subject.
const SURROUNDINGS: i64 = 22;

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum ClipKind {
    /// The object at the cell, as it forms
    Birth,
    /// From the whole board to the cell
    Dive,
    /// What toggling the cell does
    Ripple,
}

/// `universe` is the board that `past` leads to, at the clip's generation. Only a dive takes a `view`.
pub(super) fn subject_and_place(
    kind: ClipKind,
    (cell, view): (Point, Option<Rect>),
    mut universe: Universe,
    mut past: Recipe,
) -> Result<(Subject, Place)> {
    let generation = universe.generation();
    let (subject, view) = match kind {
        ClipKind::Birth => {
            let (specimen, _) = object_at(&universe, cell)?;
            let view = specimen.bounds.grown(SURROUNDINGS);
            (Subject::Birth(specimen), view)
        }
        ClipKind::Dive => {
            // Fire and empty space are worth a dive too.
            let specimen = object_at(&universe, cell).ok().map(|(specimen, _)| specimen);
            let goal = specimen.as_ref().map_or(Rect::at(cell, 1, 1), |specimen| specimen.bounds);
            let view = view.unwrap_or(goal.grown(SURROUNDINGS));
            (Subject::Dive { board: universe.into_pattern().into(), view, specimen }, view)
        }
        ClipKind::Ripple => {
            let outcome = progress::with_bar("following", |control| outcome_of_toggling(&mut universe, cell, control))?;
            past.changes.push((generation, Arc::new(Change::Edit(Edit::Blend(outcome.toggled.clone(), Blend::Xor)))));
            let view = outcome.scene().grown(SURROUNDINGS);
            (Subject::Ripple(outcome), view)
        }
    };
    Ok((subject, Place::at(past, generation, view.intersection(Rect::WORLD))))
}
