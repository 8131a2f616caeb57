//! Random walks through time against a model that replays everything from its start.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::engine::naive::Naive;
use crate::engine::{Blend, Board, Engine, Point, Soup};
use crate::testing::{cells_of, seeded, start};

#[derive(Clone, Debug)]
enum Move {
    Step(u128),
    Seek(u128),
    Edit(u64),
    Restart(u64),
    Rule(bool),
    Undo,
    Redo,
    Engine(Engine),
    Checkpoint,
}

/// A timeline: the whole board right after each change.
type Line = Vec<Naive>;

fn at(line: &Line, generation: u128) -> Naive {
    let mut board = line.iter().rfind(|board| board.generation <= generation).unwrap().clone();
    board.advance(generation - board.generation);
    board
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let one = prop_oneof![
        4 => (1u128..25).prop_map(Move::Step),
        3 => (0u128..70).prop_map(Move::Seek),
        4 => any::<u64>().prop_map(Move::Edit),
        1 => any::<u64>().prop_map(Move::Restart),
        1 => any::<bool>().prop_map(Move::Rule),
        3 => Just(Move::Undo),
        2 => Just(Move::Redo),
        1 => prop::sample::select(&Engine::ALL[..]).prop_map(Move::Engine),
        3 => Just(Move::Checkpoint),
    ];
    prop::collection::vec(one, 10..45)
}

proptest! {
    #![proptest_config(seeded(120, RngSeed::Fixed(5)))]

    #[test]
    fn every_moment_is_rebuilt_exactly(moves in moves(), torus: bool, tiny: bool) {
        let (config, control) = (Config::default().with_max_memory(if tiny { 300_000 } else { 1 << 30 }), &Control::new());
        let soup = |seed| Pattern::from(Soup::new(16, 16, seed)).with_board(if torus { Board::torus(21, 19) } else { Board::INFINITE });
        let mut history = History::new(soup(0), &config, control).unwrap();
        if tiny {
            history.budget = 24_000;
        }
        // Each line with the generations that undo and redo return to.
        let (mut done, mut undone) = (vec![(vec![Naive::of(&history.universe)], 0, 0)], Vec::new());
        for step in moves {
            let now = history.universe.generation();
            let line = done.last().unwrap().0.clone();
            let mut changed = at(&line, now);
            let mut goal = now;
            let change = match step {
                Move::Edit(seed) => {
                    let cells = cells_of(&Soup::new(5, 5, seed).into()).shifted(seed as i64 % 12, 3);
                    cells.points().for_each(|cell| changed.set(cell, seed % 3 != 0));
                    Some(Change::Edit(Edit::Blend(cells, if seed % 3 != 0 { Blend::Or } else { Blend::Erase })))
                }
                Move::Restart(seed) => {
                    (changed, goal) = (Naive::of(&start(&soup(seed), &config)), 0);
                    Some(Change::Start(soup(seed).into()))
                }
                Move::Rule(inverted) => {
                    changed.rule = if inverted { "B013568/S01" } else { "B36/S23" }.parse().unwrap();
                    Some(Change::World(changed.rule, changed.board))
                }
                _ => None,
            };
            match step {
                Move::Step(generations) => goal += generations,
                Move::Seek(generation) => goal = history.seek(generation, control).unwrap(),
                Move::Undo if history.can_undo() => {
                    let (line, before, _) = done.pop().unwrap();
                    undone.push((line, before, now));
                    goal = history.undo(now, control).unwrap();
                    prop_assert_eq!(goal, before);
                }
                Move::Undo => prop_assert!(tiny || done.len() == 1),
                Move::Redo => {
                    done.extend(undone.pop().inspect(|&(_, _, after)| goal = after));
                    prop_assert_eq!(history.redo(now, control).unwrap(), goal);
                }
                Move::Engine(engine) => history.universe.set_engine(engine, control).unwrap(),
                Move::Checkpoint => history.checkpoint(control),
                _ => {}
            }
            if let Some(change) = change {
                let past = line.into_iter().filter(|board| change.start().is_none() && board.generation <= now);
                done.push((past.chain([changed]).collect(), now, goal));
                undone.clear();
                history.change(change, None, control).unwrap();
            }
            prop_assert!(history.advance(goal, control).unwrap());
            prop_assert!(Naive::of(&history.universe) == at(&done.last().unwrap().0, goal), "after {step:?}");
            let drawn = history.recipe().rebuild(&config, control).unwrap().unwrap();
            prop_assert!(Naive::of(&start(&drawn, &config)) == *done.last().unwrap().0.last().unwrap(), "after {step:?}");
        }
    }
}

#[test]
fn checkpoints_thin_out_with_age_inside_the_budget() {
    let control = &Control::new();
    let mut history = History::new(
        Pattern::from(Soup::new(128, 128, 1)).with_board(Board::torus(128, 128)),
        &Config::default(),
        control,
    )
    .unwrap();
    history.budget = 60_000;
    for generation in 1..=1000 {
        history.advance(generation, control).unwrap();
        history.checkpoint(control);
        assert!(history.bytes() <= history.budget);
    }
    let kept: Vec<u128> = history.current_entry().checkpoints.keys().copied().collect();
    assert!(kept[0] < 800 && kept.iter().filter(|&&at| at > 900).count() > kept.len() / 2, "{kept:?}");
}

#[test]
fn a_gesture_is_undone_at_once_and_a_flood_of_edits_stays_in_budget() {
    let control = &Control::new();
    let mut history = History::new(Pattern::default(), &Config::default(), control).unwrap();
    let dot = |x: i64| Change::Edit(Edit::Blend([Point::new(x, 0)].into_iter().collect(), Blend::Or));
    for (x, gesture) in [(0, 1), (1, 2), (2, 2), (3, 2)] {
        history.change(dot(x), Some(gesture), control).unwrap();
    }
    let goal = history.undo(0, control).unwrap();
    history.advance(goal, control).unwrap();
    assert_eq!(history.universe.population(), 1);

    history.budget = 20_000;
    (1..500).for_each(|x| history.change(dot(x), None, control).unwrap());
    assert!(history.bytes() < 2 * history.budget);
    assert_eq!(history.universe.population(), 500);
}
