//! The session on a fake clock. Every request and every event also goes through its serialised form.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::protocol::*;
use super::questions::*;
use super::{Host, Session, SessionOptions};
use crate::analysis::settling::{Fate, Settled};
use crate::engine::clock::Clock;
use crate::engine::{Blend, Board, Config, Control, Engine, Error, Orientation, Pattern, Point, Rect, Soup};
use crate::history::{Draft, Edit, Recipe};
use crate::picture::colouring::ViewRequest;
use crate::picture::{ColourMode, theme::Theme};
use crate::testing::{GLIDER, GOSPER_GUN, R_PENTOMINO, cells, cells_of, pattern, start};

/// A millisecond passes whenever it is read.
#[derive(Debug, Default)]
struct FakeClock(AtomicU64);

impl Clock for FakeClock {
    fn now(&self) -> Duration {
        Duration::from_millis(self.0.fetch_add(1, Relaxed))
    }
}

fn through_the_wire<T: Serialize + DeserializeOwned>(value: T) -> T {
    postcard::from_bytes(&postcard::to_allocvec(&value).unwrap()).unwrap()
}

struct Driver {
    host: Host,
    status: BoardStatus,
    replies: Vec<Reply>,
    drafts: Vec<Draft>,
    pictures: usize,
    stalls: Vec<Error>,
    fates: Vec<Fate>,
}

impl Driver {
    fn new(first: Pattern, config: Config) -> Self {
        let session = Session::new(&SessionOptions { config, sends_drafts: true, ..Default::default() }).unwrap();
        let host = Host::inline(session, Arc::<FakeClock>::default());
        let (status, replies, drafts, stalls) = Default::default();
        let mut driver = Self { host, status, replies, drafts, pictures: 0, stalls, fates: Vec::new() };
        driver.run(Command::Start(Recipe::of(first.into()), 0)).unwrap();
        driver
    }

    fn with(first: Pattern) -> Self {
        Self::new(first, Config::default())
    }

    fn send(&mut self, command: Command) -> Ticket {
        self.host.send(through_the_wire(command))
    }

    fn slice(&mut self) {
        self.host.give_time();
        for event in self.host.take_events().into_iter().map(through_the_wire) {
            match event {
                Event::Reply(reply) => self.replies.push(reply),
                Event::Draft(draft) => self.drafts.push(draft),
                Event::Status(status) => self.status = *status,
                Event::Picture(_) => self.pictures += 1,
                Event::Overview(_) | Event::Landmarks(_) | Event::Notice(_) | Event::Finds(_) | Event::Outcome(..) => {}
                Event::Fate(fate) => self.fates.push(fate),
                Event::Stalled(error) => self.stalls.push(error),
                Event::Crashed(cause) => panic!("{cause}"),
            }
        }
    }

    #[track_caller]
    fn until(&mut self, is_true: impl Fn(&Self) -> bool) {
        assert!((0..10_000).any(|_| (self.slice(), is_true(self)).1));
    }

    #[track_caller]
    fn rest(&mut self) {
        self.until(|driver| !driver.host.wants_time());
    }

    fn run(&mut self, command: Command) -> Result<Answer, Error> {
        self.send(command);
        self.rest();
        self.replies.last().unwrap().result.clone()
    }

    fn ask<Q: Question>(&mut self, question: Q) -> Q::Answer {
        self.run(Command::Ask(question.into())).unwrap().into_answer_to::<Q>()
    }

    fn is_answered(&self, ticket: Ticket) -> bool {
        self.replies.iter().any(|reply| reply.ticket == ticket)
    }

    /// The population of each board's latest draft.
    fn kept(&self) -> Vec<Option<u64>> {
        let latest = std::collections::BTreeMap::from_iter(
            self.drafts.iter().map(|draft| (draft.revision.board, &draft.recipe)),
        );
        let rebuilt =
            |recipe: &crate::history::Recipe| recipe.rebuild(&Config::default(), &Control::new()).unwrap().unwrap();
        latest
            .into_values()
            .map(|recipe| recipe.as_ref().map(|recipe| cells_of(&rebuilt(recipe)).population()))
            .collect()
    }
}

fn block_at(x: i64, gesture: Option<u64>) -> Command {
    Command::Edit { edit: Edit::Blend(cells("2o$2o!").shifted(x, 20), Blend::Or), gesture }
}

fn go_to(generation: u128) -> Command {
    Command::GoTo(Destination::Generation(generation))
}

/// It never settles, so a far generation is never reached.
fn restless() -> Pattern {
    Pattern::from(Soup::new(64, 64, 1)).with_rule("B34/S34".parse().unwrap()).with_board(Board::torus(64, 64))
}

#[test]
fn commands_are_answered_in_order_and_an_edit_waits_for_the_steps_before_it() {
    let mut driver = Driver::with(pattern(GLIDER));
    let step = || Command::GoTo(Destination::Ahead(4));
    let tickets = [step(), step(), block_at(30, None), step(), Command::Ask(Extent { everything: true }.into())]
        .map(|command| driver.send(command));
    driver.rest();
    assert_eq!(driver.replies[1..].iter().map(|reply| reply.ticket).collect::<Vec<_>>(), tickets);
    assert!(matches!(
        driver.replies[5].result,
        Ok(Answer::ToQuestion(AnyAnswer::Extent(Some(Rect { left: 3, top: 3, right: 32, bottom: 22 }))))
    ));
    assert_eq!(
        (driver.status.generation, &driver.status.timeline.edits[..], driver.status.done),
        (12, &[8][..], tickets[4])
    );
}

#[test]
fn only_what_is_owed_is_stepped_and_a_backlog_is_dropped() {
    let mut driver = Driver::with(pattern(GLIDER));
    let owe = |driver: &mut Driver, times: usize| {
        (0..times).for_each(|_| driver.host.set(through_the_wire(Setting::Owe { generations: 2, most: 10 })));
        driver.rest();
        driver.status.generation
    };
    assert_eq!(owe(&mut driver, 1), 0);
    driver.host.set(Setting::Pace(Pace::Forwards));
    assert_eq!([owe(&mut driver, 3), owe(&mut driver, 50)], [6, 16]);
    driver.host.set(Setting::Pace(Pace::Backwards));
    assert_eq!(owe(&mut driver, 2), 12);
}

#[test]
fn a_long_journey_never_blocks_the_way_out() {
    for way_out in [go_to(0), Command::Undo, Command::Start(Recipe::of(restless().into()), 0)] {
        let mut driver = Driver::with(restless());
        driver.send(go_to(1_000_000_000));
        let (bounds, edit) =
            (driver.send(Command::Ask(Extent { everything: true }.into())), driver.send(block_at(0, None)));
        driver.slice();
        assert!(!driver.is_answered(bounds) && driver.status.generation == 0);
        driver.until(|driver| driver.is_answered(bounds) && driver.status.generation > 0);
        assert!(!driver.is_answered(edit) && driver.host.running_tasks()[0].is_long);
        driver.run(way_out).unwrap();
        assert!(driver.replies.iter().all(|reply| reply.result.is_ok()) && driver.is_answered(edit));
    }
}

#[test]
fn an_interrupted_journey_stops_on_a_whole_generation() {
    let mut driver = Driver::with(restless());
    driver.send(go_to(1_000_000_000));
    driver.until(|driver| driver.status.generation > 0);
    assert!(driver.host.running_tasks()[0].control.progress() > 0.0);
    driver.host.interrupt();
    driver.rest();
    let mut expected = start(&restless(), &Config::default());
    expected.advance(driver.status.generation, &Control::new()).unwrap();
    assert_eq!(driver.host.read(|universe| universe.live_cells(Rect::WORLD)), expected.live_cells(Rect::WORLD));
    assert!(driver.host.running_tasks().is_empty());
}

#[test]
fn at_unlimited_speed_a_board_that_only_repeats_itself_rests() {
    for (rle, engine) in ["o!", "2o$2o!", "3o!"].into_iter().flat_map(|rle| Engine::ALL.map(|engine| (rle, engine))) {
        let mut driver = Driver::new(pattern(rle), Config::default().with_engine(engine));
        driver.host.set(Setting::Pace(Pace::Unlimited));
        driver.rest();
        let rested_at = driver.status.generation;
        driver.host.set(Setting::Owe { generations: 1, most: 1 });
        driver.rest();
        let stride = if driver.status.engine == Engine::HashLife { 4096 } else { 3840 };
        assert_eq!((driver.status.generation, driver.status.is_asleep), (rested_at + stride, true), "{rle} {engine:?}");
        driver.send(Command::Edit { edit: Edit::Blend(cells(GLIDER).shifted(9, 9), Blend::Or), gesture: None });
        driver.until(|driver| driver.status.generation > rested_at + 20_000);
    }
}

#[test]
fn a_running_board_is_shown_at_even_generations_and_only_as_fast_as_pictures_are_taken() {
    let mut driver = Driver::with(restless());
    driver.host.set(Setting::View(ViewRequest {
        rect: Rect::centred(64, 64),
        shift: 0,
        theme: Theme::Dark,
        mode: ColourMode::Plain,
    }));
    driver.rest();
    driver.host.set(Setting::Pace(Pace::Unlimited));
    let before = driver.pictures;
    for _ in 0..200 {
        driver.slice();
        assert_eq!(driver.status.generation % 2, 0);
    }
    assert!((5..200).contains(&(driver.pictures - before)), "{}", driver.pictures - before);
    (0..200).for_each(|_| driver.host.give_time());
    driver.slice();
    assert!(driver.host.read(|universe| universe.generation()) > driver.status.generation + 100);
}

#[test]
fn running_out_of_memory_pauses() {
    let seeds = pattern("2o$2bo$o!").with_rule("B2/S".parse().unwrap());
    let mut driver = Driver::new(seeds, Config::default().with_max_memory(400_000).with_engine(Engine::Tiles));
    driver.host.set(Setting::Pace(Pace::Unlimited));
    driver.rest();
    assert_eq!(driver.stalls, [Error::Memory { budget: 400_000 }]);
}

#[test]
fn a_flood_of_scrubs_or_strokes_is_done_at_once() {
    let mut driver = Driver::with(pattern(GLIDER));
    (1..=50).for_each(|generation| _ = driver.send(Command::GoTo(Destination::Scrub(1000 - generation))));
    (0..50).for_each(|x| _ = driver.send(block_at(x * 5, Some(1))));
    driver.rest();
    assert_eq!((driver.replies.len(), driver.status.generations_stepped, driver.status.population), (101, 950, 205));
    assert_eq!(driver.drafts.last().unwrap().recipe.as_ref().unwrap().changes.len(), 1);
}

#[test]
fn stamps_are_cut_turned_and_placed_on_both_engines() {
    for engine in [Engine::Tiles, Engine::HashLife] {
        let mut driver = Driver::new(pattern(GOSPER_GUN), Config::default().with_engine(engine));
        let cut = driver.run(Command::Cut(Rect::at(Point::new(0, 4), 2, 3))).unwrap();
        let Copied { stamp, text } = cut.into_answer_to::<CopyCells>();
        assert_eq!((text.unwrap().as_str(), driver.status.population), ("x = 2, y = 2, rule = B3/S23\n2o$2o!\n", 32));
        let stamp = driver.ask(TurnStamp { stamp, orientation: Orientation::FLIP_Y });
        driver.run(Command::Place(stamp, Point::new(1, 4), PasteMode::Or)).unwrap();
        let Captured::Cells(copy, Some(at)) = driver.ask(Capture { subject: Subject::Cells(None) }) else { panic!() };
        assert!(cells_of(&copy) == cells(GOSPER_GUN) && at.revision == driver.status.revision && at.is_as_drawn());
    }
}

#[test]
fn drafts_follow_revisions_and_not_the_moment_that_is_shown() {
    let mut driver = Driver::with(pattern(GLIDER));
    let mut kept_after = |commands: Vec<Command>| {
        commands.into_iter().for_each(|command| _ = driver.send(command));
        driver.rest();
        driver.kept()
    };
    assert_eq!(kept_after(vec![go_to(8), block_at(30, None), block_at(40, None), go_to(0)]), [Some(13)]);
    // An edit in the past replaces the future, which stays a drawing of its own.
    assert_eq!(kept_after(vec![block_at(50, None)]), [Some(13), Some(9)]);
    assert_eq!(kept_after(vec![Command::Undo]), [Some(13), None]);
    assert_eq!(
        kept_after(vec![Command::Start(Recipe::of(pattern("o!").into()), 0), block_at(9, None)]),
        [Some(13), None, Some(5)]
    );
    assert_eq!(kept_after(vec![Command::Undo, Command::Undo, Command::Undo]), [Some(9), None, None]);
}

#[test]
fn a_snapshot_from_before_an_edit_is_not_of_its_revision() {
    let mut driver = Driver::with(pattern(GLIDER));
    [go_to(8), block_at(30, None), go_to(7)].into_iter().for_each(|command| _ = driver.send(command));
    assert!(
        matches!(driver.ask(Capture { subject: Subject::Cells(None) }), Captured::Cells(_, Some(at)) if !at.has_all_changes)
    );
}

#[test]
fn a_restored_recipe_has_its_timeline_and_outlives_an_undo() {
    let mut first = Driver::with(pattern(GLIDER));
    for command in [go_to(8), block_at(30, None), go_to(20), block_at(40, None)] {
        first.run(command).unwrap();
    }
    let mut second = Driver::with(pattern("o!"));
    second.run(Command::Start(first.drafts.pop().unwrap().recipe.unwrap(), 0)).unwrap();
    assert_eq!(
        (second.status.generation, second.status.population, &second.status.timeline.edits[..]),
        (20, 13, &[8, 20][..])
    );
    second.run(Command::Undo).unwrap();
    assert_eq!((second.status.population, second.kept()), (1, vec![None, Some(13)]));
}

#[test]
fn running_until_settled_pauses_and_says_how_it_ended() {
    let mut driver = Driver::with(pattern(R_PENTOMINO));
    driver.host.set(Setting::Pace(Pace::UntilSettled));
    driver.rest();
    assert_eq!(driver.fates, [Fate::Settled(Settled { generation: 1200, period: 120 })]);
    assert_eq!((driver.status.population, driver.status.has_settled), (116, true));
    driver.run(Command::GoTo(Destination::Generation(500))).unwrap();
    assert!(!driver.status.has_settled);

    let mut driver = Driver::with(pattern(GOSPER_GUN));
    driver.host.set(Setting::Pace(Pace::UntilSettled));
    driver.rest();
    assert_eq!((&driver.fates[..], driver.status.has_settled), (&[Fate::Growing][..], false));
}

#[test]
fn ripples_are_exactly_the_cells_that_differ_from_the_unedited_board() {
    for board in [Board::INFINITE, Board::torus(100, 100)] {
        let soup = Pattern::from(Soup::new(100, 100, 4)).with_board(board);
        let (mut edited, mut unedited) = (Driver::with(soup.clone()), Driver::with(soup));
        let mut check = |edited: &mut Driver, generation: u128, changes_rule: bool| {
            for driver in [&mut *edited, &mut unedited] {
                driver.run(Command::GoTo(Destination::Generation(generation))).unwrap();
                if changes_rule {
                    driver.run(Command::SetWorld("B36/S23".parse().unwrap(), Some(board))).unwrap();
                }
            }
            let [mut differences, other] =
                [&*edited, &unedited].map(|driver| driver.host.read(|cells| cells.copy(board.rect()).unwrap()));
            differences.blend(&other, Blend::Xor);
            assert_eq!(
                edited.status.ripples,
                Ripples::Known(differences.population(), differences.bounds()),
                "{generation}"
            );
            differences.population()
        };
        edited.run(Command::GoTo(Destination::Generation(60))).unwrap();
        edited.run(block_at(3, None)).unwrap();
        edited.host.set(Setting::ShowRipples(true));
        assert!([60, 61, 75, 400, 70].into_iter().all(|generation| check(&mut edited, generation, false) > 0));
        assert_eq!(check(&mut edited, 59, false), 0);
        check(&mut edited, 90, false);
        edited.run(block_at(-40, None)).unwrap();
        check(&mut edited, 100, true);
        assert!([200, 95, 300].into_iter().all(|generation| check(&mut edited, generation, false) > 0));
    }
}

#[test]
fn ripples_that_do_not_fit_the_budget_say_so_and_the_board_goes_on() {
    let mut driver = Driver::new(Soup::new(4096, 4096, 1).into(), Config::default().with_max_memory(12 << 20));
    driver.host.set(Setting::ShowRipples(true));
    driver.run(block_at(0, None)).unwrap();
    driver.run(Command::GoTo(Destination::Ahead(3))).unwrap();
    assert!(matches!(driver.status.ripples, Ripples::Failed(Error::Memory { .. })) && driver.status.generation == 3);
}
