use super::difference::{Difference, Running};
use super::disturbance::outcome_of_toggling;
use super::explosive::most_explosive;
use super::outcome::{Ending, Outcome, by_kind};
use crate::engine::{Blend, Board, Cells, Control, Pattern, Point, Rect, Soup, Universe};
use crate::testing::pattern;

fn toggling(rle: &str, x: i64, y: i64) -> Outcome {
    let mut universe = pattern(&format!("#CXRLE Pos=0,0\nx = 0, y = 0\n{rle}")).start().unwrap();
    outcome_of_toggling(&mut universe, Point::new(x, y), &Control::new()).unwrap()
}

fn ash(side: u32, seed: u64) -> Universe {
    let mut universe = Pattern::from(Soup::new(side, side, seed)).start().unwrap();
    universe.step(6000).unwrap();
    universe
}

#[test]
fn a_difference_is_that_of_two_whole_boards() {
    let boards = [Board::INFINITE, Board::torus(700, 450), Board::bounded(650, 500), Board::torus(40, 30)];
    for (seed, (board, rule)) in (0..).zip(boards.into_iter().zip(["B3/S23", "B36/S23", "B3/S23", "B2n3/S23-q"])) {
        let area = Rect::centred(600, 440).intersection(board.rect());
        let soup = Pattern::from(Soup::new(area.width() as u32, area.height() as u32, seed))
            .with_rule(rule.parse().unwrap())
            .with_board(board);
        let (mut untouched, mut edited) = (soup.start().unwrap(), soup.start().unwrap());
        let toggled: Cells =
            Rect::at(Point::new(area.width() / 2 - 6, area.height() / 2 - 10), 5, 4).points().collect();
        edited.blend(&toggled, Blend::Xor).unwrap();
        let mut difference = Difference::new(&toggled, &untouched, Running::Untouched);
        for stride in [1, 7, 60, 60, 60, 32, 60, 60, 60] {
            for surplus in difference.advance(&untouched, stride).unwrap() {
                assert_eq!(surplus, edited.population() as i64 - untouched.population() as i64);
                edited.step(1).unwrap();
                untouched.step(1).unwrap();
            }
            let mut expected = edited.copy(board.rect()).unwrap();
            expected.blend(&untouched.copy(board.rect()).unwrap(), Blend::Xor);
            assert_eq!(difference.cells, expected, "{board}");
        }
        assert!(!difference.cells.is_empty(), "{board}");
    }
}

#[test]
fn a_lone_cell_fades() {
    let outcome = toggling("2o$2o!", 20, 20);
    assert_eq!((outcome.ending, outcome.lasted), (Ending::Vanished, 1));
    assert_eq!(outcome.in_words(), "faded within 1 generation, and changed nothing");
}

#[test]
fn a_cell_less_kills_a_blinker() {
    assert_eq!(toggling("3o!", 1, 0).in_words(), "burned for 1 generation, destroyed a blinker");
}

#[test]
fn completing_an_r_pentomino_gives_its_known_ash() {
    // Without the cell, the rest becomes a beehive.
    let outcome = toggling("b2o$2o!", 1, 2);
    let kinds = by_kind(&outcome.made);
    let count = |name: &str| kinds.iter().find(|alike| alike[0].title() == name).map(Vec::len);
    assert_eq!((outcome.lasted, outcome.made.len(), count("glider"), count("block")), (1103, 25, Some(6), Some(8)));
    assert_eq!(
        outcome.in_words(),
        "burned for 1,103 generations, made 6 gliders and 19 other objects, destroyed a beehive"
    );
}

#[test]
fn what_is_made_and_destroyed_accounts_for_the_populations() {
    let untouched = ash(200, 3);
    let mut burned = 0;
    for cell in untouched.live_cells(Rect::centred(60, 60)).unwrap().into_iter().step_by(9) {
        let mut edited = untouched.twin(&Control::new()).unwrap();
        let outcome = outcome_of_toggling(&mut edited, cell.offset(1, 1), &Control::new()).unwrap();
        let Some(seen) = outcome.made.iter().chain(&outcome.destroyed).next().map(|any| any.generation) else {
            continue;
        };
        let at_that_time = |toggles: bool| {
            let mut universe = untouched.twin(&Control::new()).unwrap();
            universe.blend(&Cells::from_iter(toggles.then_some(cell.offset(1, 1))), Blend::Xor).unwrap();
            universe.step(seen - universe.generation()).unwrap();
            universe.population() as usize
        };
        let [made, destroyed] =
            [&outcome.made, &outcome.destroyed].map(|all| all.iter().map(|one| one.population()).sum::<usize>());
        assert_eq!(at_that_time(false) + made - destroyed, at_that_time(true), "{cell:?}");
        burned += usize::from(outcome.lasted > 100);
    }
    assert!(burned > 0);
}

#[test]
fn no_cell_in_view_burns_longer_than_the_most_explosive() {
    let board = pattern("#CXRLE Pos=0,0\nx = 0, y = 0\nb2o$o2bo$b2o!");
    let view = Rect::at(Point::new(-2, -2), 5, 5);
    let best = most_explosive(&mut board.start().unwrap(), view, &Control::new()).unwrap().unwrap();
    let lasted = |cell| outcome_of_toggling(&mut board.start().unwrap(), cell, &Control::new()).unwrap().lasted;
    assert_eq!(Some(best.lasted), view.points().map(lasted).max());
    assert_eq!(lasted(best.edit().corner()), best.lasted);
}
