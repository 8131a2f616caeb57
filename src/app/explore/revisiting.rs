//! Opens the soup in which a kind was first seen, and then its card.

use bevy::prelude::*;

use super::collecting::fingerprint_of;
use super::landmarks::{LandmarkCommand, SURROUNDINGS};
use crate::analysis::counting::sighting::Seen;
use crate::app::documents::collection::Collect;
use crate::app::documents::open_board::{OpenBoard, Origin};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::jobs::Jobs;
use crate::app::shell::notices::{Notice, Topic};
use crate::collection::{Change, FirstSeen};
use crate::engine::{Point, Rect, Soup};
use crate::history::Place;
use crate::jobs::search::Locate;
use crate::places::link::Link;
use crate::plugins::question::OpenQuestion;
use crate::plugins::{BoardStarted, FrameWanted, LifeBoard};
use crate::session::questions::{Inspect, Inspection};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Arrival>().add_message::<Revisit>().add_to_phase(Phase::Features, (open_soup, open_card));
}

#[derive(Message)]
pub(crate) struct Revisit {
    pub apgcode: String,
    pub first: FirstSeen,
}

/// With a cell of the object, unless it is one that grows.
struct Located(Place, Option<Point>);

struct Destination {
    soup: Option<Soup>,
    generation: u128,
    cell: Point,
    has_started: bool,
}

#[derive(Resource, Default)]
struct Arrival(Option<Destination>);

fn open_soup(
    mut revisits: MessageReader<Revisit>,
    (mut arrival, board): (ResMut<Arrival>, Res<LifeBoard>),
    mut jobs: Jobs<Located>,
    (mut boards, mut notices): (MessageWriter<OpenBoard>, MessageWriter<Notice>),
    (mut changes, mut frames): (MessageWriter<Collect>, MessageWriter<FrameWanted>),
) {
    let mut located = jobs.finished().pop();
    if let Some(Revisit { apgcode, first }) = revisits.read().last() {
        jobs.abandon();
        located = match Link::parse(&first.link).and_then(|link| link.place(board.config())) {
            Ok(soup) if first.cell.is_none() => {
                let job = Locate { soup: soup.clone(), apgcode: apgcode.clone() };
                jobs.send("Running the soup", job, board.config(), move |(generation, specimen)| match specimen {
                    Some(specimen) => {
                        let view = soup.recipe.start.board.wrap_rect(specimen.bounds).grown(SURROUNDINGS);
                        let place = Place::at(soup.recipe, generation, view.intersection(Rect::WORLD));
                        Located(place, specimen.live_cells().next())
                    }
                    None => Located(soup.after(generation), None),
                });
                None
            }
            place => Some(place.map(|place| Located(place, first.cell.filter(|&cell| Rect::WORLD.contains(cell))))),
        };
    }
    match located {
        Some(Ok(Located(place, cell))) => {
            let (soup, generation) = (place.recipe.start.soup(), place.generation());
            arrival.0 = cell.map(|cell| Destination { soup, generation, cell, has_started: false });
            // Its objects are in the collection already.
            changes
                .write_batch(fingerprint_of(&place.recipe.start, board.config()).map(Change::CountSoup).map(Collect));
            boards.write(OpenBoard::at(place, Origin::KeptElsewhere, false));
            frames.write(FrameWanted::NOW);
        }
        Some(Err(error)) => Notice::report_failure(&error.context("cannot go there"), Topic::Board, &mut notices),
        None => {}
    }
}

fn open_card(
    mut arrival: ResMut<Arrival>,
    mut starts: MessageReader<BoardStarted>,
    mut board: ResMut<LifeBoard>,
    mut cards: MessageWriter<LandmarkCommand>,
    mut question: Local<OpenQuestion<Inspect>>,
) {
    if let Some((Ok(Some(Inspection::Seen(Seen::Object(specimen)))), ())) = question.take_answer() {
        cards.write(LandmarkCommand::Open(specimen));
    }
    let has_started = starts.read().count() > 0;
    // A second start means that the player has gone elsewhere.
    arrival.0.take_if(|own| own.has_started && has_started);
    let Some(destination) = &mut arrival.0 else { return };
    destination.has_started |= has_started;
    let is_there = (board.status().soup, board.generation()) == (destination.soup, destination.generation);
    if destination.has_started && is_there && board.is_current() {
        question.ask(&mut board, Inspect { cell: destination.cell }, ());
        arrival.0 = None;
    }
}
