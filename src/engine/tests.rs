//! The engines against the naive reference, and against known values.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::naive::Naive;
use super::raster::Reading;
use super::small_board::{ROOM, ROUND, SmallBoard};
use super::*;
use crate::testing::{ACORN, GLIDER, GOSPER_GUN, R_PENTOMINO, cells, cells_of, pattern, seeded, start};

const RULES: [&str; 10] = [
    "B3/S23",
    "B36/S23",
    "B3678/S34678",
    "B2/S34H",
    "B13/S012V",
    "B2-a/S12",
    "B3/S2-i34q",
    "B013568/S01",
    "B0123478/S01234678",
    "B0124-k/S1c25",
];

#[derive(Clone, Debug)]
enum Move {
    Advance(u128),
    /// Many short runs, which share plans.
    Creep {
        times: u128,
        stride: u128,
    },
    Sprinkle(Point, u64),
    Toggle(Point),
    /// Toggles a cell beside the nth live one, which may have been asleep for long.
    Disturb(usize, i64, i64),
    Clear(Point, i64, i64),
    Switch(Engine),
}

/// Mostly close to a tile's, a chunk's or the board's border.
fn coordinate() -> impl Strategy<Value = i64> {
    prop_oneof![(-10i64..10, -6i64..6).prop_map(|(tile, near)| tile * 32 + near), -300i64..300]
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let point = || (coordinate(), coordinate()).prop_map(|(x, y)| Point::new(x, y));
    let one = prop_oneof![
        3 => (1u128..4).prop_map(Move::Advance),
        2 => (1u128..70).prop_map(Move::Advance),
        1 => (1u128..25, 1u128..4).prop_map(|(times, stride)| Move::Creep { times, stride }),
        4 => (point(), any::<u64>()).prop_map(|(at, seed)| Move::Sprinkle(at, seed)),
        1 => point().prop_map(Move::Toggle),
        3 => (any::<usize>(), -2i64..3, -2i64..3).prop_map(|(nth, dx, dy)| Move::Disturb(nth, dx, dy)),
        1 => (point(), 1i64..90, 1i64..90).prop_map(|(at, width, height)| Move::Clear(at, width, height)),
        1 => prop::sample::select(&Engine::ALL[..]).prop_map(Move::Switch),
    ];
    prop::collection::vec(one, 4..16)
}

fn boards() -> impl Strategy<Value = Board> {
    let near_border = || prop::sample::select(&[32u32, 64, 64, 96, 128, 256, 288, 320, 512][..]);
    let side =
        || prop_oneof![1 => 0u32..5, 5 => near_border().prop_flat_map(|side| side - 3..side + 4), 1 => 1u32..700];
    prop_oneof![
        Just(Board::INFINITE),
        (side(), side()).prop_map(|(width, height)| Board::torus(width, height)),
        (side(), side()).prop_map(|(width, height)| Board::bounded(width, height)),
    ]
}

fn check_moves(rule: Rule, board: Board, moves: &[Move]) {
    let blank = Pattern::default().with_rule(rule).with_board(board);
    let config = |kernel| Config::default().with_engine(Engine::Tiles).with_kernel(kernel);
    let mut universes: Vec<_> = Kernel::supported().into_iter().map(|kernel| start(&blank, &config(kernel))).collect();
    let mut expected = Naive::of(&universes[0]);
    // Positions count from the grid's origin, so that they fall on its borders.
    let origin = universes[0].origin();
    for step in moves {
        let mut edits: Vec<(Point, bool)> = Vec::new();
        let toggle = |cell| (cell, expected.on_board(cell).is_some_and(|cell| !expected.cells.contains(&cell)));
        match *step {
            Move::Advance(generations) => {
                expected.advance(generations);
                universes
                    .iter_mut()
                    .for_each(|universe| assert_eq!(universe.advance(generations, &Control::new()), Ok(generations)));
            }
            Move::Creep { times, stride } => {
                expected.advance(times * stride);
                for universe in &mut universes {
                    (0..times).for_each(|_| assert_eq!(universe.advance(stride, &Control::new()), Ok(stride)));
                }
            }
            Move::Sprinkle(at, seed) => {
                let square = Rect::centred(8, 8).shifted(origin.x + at.x, origin.y + at.y);
                edits.extend(square.points().enumerate().map(|(bit, cell)| (cell, seed >> bit & 1 != 0)));
            }
            Move::Toggle(at) => edits.push(toggle(origin.offset(at.x, at.y))),
            Move::Disturb(nth, dx, dy) => edits.extend(
                expected.cells.iter().nth(nth % expected.cells.len().max(1)).map(|cell| toggle(cell.offset(dx, dy))),
            ),
            Move::Clear(at, width, height) => {
                let rect = Rect::at(origin.offset(at.x, at.y), width, height);
                rect.points().for_each(|cell| expected.set(cell, false));
                universes.iter_mut().for_each(|universe| universe.clear(rect));
            }
            Move::Switch(engine) => {
                universes.iter_mut().for_each(|universe| universe.set_engine(engine, &Control::new()).unwrap())
            }
        }
        for (cell, alive) in edits {
            expected.set(cell, alive);
            universes.iter_mut().for_each(|universe| universe.set(cell, alive).unwrap());
        }
        for universe in &mut universes {
            assert!(Naive::of(universe) == expected, "{:?} differs after {step:?}", universe.config().kernel);
            assert_eq!(universe.population(), expected.cells.len() as u128);
            assert_eq!(universe.bounds(), expected.cells.iter().map(|&cell| Rect::at(cell, 1, 1)).reduce(Rect::union));
        }
    }
}

proptest! {
    #![proptest_config(seeded(250, RngSeed::Fixed(1)))]

    #[test]
    fn life_with_edits_matches_the_reference(board in boards(), moves in moves()) {
        check_moves(Rule::default(), board, &moves);
    }
}

proptest! {
    #![proptest_config(seeded(60, RngSeed::Fixed(2)))]

    #[test]
    fn other_rules_with_edits_match_the_reference(rule in prop::sample::select(&RULES[..]), board in boards(), moves in moves()) {
        check_moves(rule.parse().unwrap(), board, &moves);
    }

    #[test]
    fn random_life_like_rules_match_the_reference(birth in 0u32..512, survival in 0u32..512, seed: u64, hashlife: bool) {
        let counts = |bits: u32| (0..9).filter(|count| bits >> count & 1 != 0).map(|count| count.to_string()).collect::<String>();
        let rule = format!("B{}/S{}", counts(birth), counts(survival)).parse().unwrap();
        let engine = if hashlife { Engine::HashLife } else { Engine::Tiles };
        let sprinkles = (0..4).map(|i| Move::Sprinkle(Point::new(i % 2 * 8, i / 2 * 8), seed.rotate_left(i as u32 * 7) | seed >> (i * 9)));
        check_moves(rule, Board::INFINITE, &sprinkles.chain([Move::Switch(engine), Move::Advance(1), Move::Advance(10)]).collect::<Vec<_>>());
    }

    #[test]
    fn the_small_board_matches_the_reference_up_to_its_rim(rule in prop::sample::select(&RULES[..]), seed: u64, x in -300i64..300, y in -280i64..280) {
        let room = ROOM.grown(-12);
        let soup = cells_of(&Soup::new(24, 24, seed).into()).shifted(x.clamp(room.left, room.right), y.clamp(room.top, room.bottom));
        let rule: Rule = rule.parse().unwrap();
        for kernel in Kernel::supported() {
            let mut small_board = SmallBoard::new(&rule, &Config::default().with_kernel(kernel));
            small_board.load(cells(ACORN).points());
            small_board.advance(9);
            small_board.load(soup.points());
            let mut expected = Naive::of(&start(&Pattern::from(soup.clone()).with_rule(rule), &Config::default()));
            for rounds in [1, 2, 9] {
                let done = small_board.advance(rounds);
                expected.advance((done * ROUND).into());
                prop_assert!(done == rounds || small_board.is_at_rim());
                prop_assert_eq!(small_board.population() as usize, expected.cells.len());
                prop_assert!(small_board.cells().into_iter().collect::<Cells>() == expected.cells.iter().copied().collect());
            }
        }
    }

    #[test]
    fn a_picture_counts_the_cells_under_each_texel(seed: u64, shift in 0u32..10, x in -200i64..0, hashlife: bool) {
        let config = Config::default().with_engine(if hashlife { Engine::HashLife } else { Engine::Tiles });
        let universe = start(&Soup::new(150, 130, seed).with_density((seed % 11) as f64 / 10.0).into(), &config);
        let raster = universe.rasterise(Rect::at(Point::new(x, -40), 230, 90), shift, Reading::Shade);
        let mut counts = vec![0.0; raster.texels.len()];
        Naive::of(&universe).cells.into_iter().filter_map(|cell| raster.index(cell)).for_each(|index| counts[index] += 1.0);
        prop_assert!(raster.texels.iter().zip(counts).all(|(texel, count)| texel[0] == Reading::Shade.of(count, shift)));
    }

    #[test]
    fn a_picture_marks_the_cells_that_differ_from_a_generation_ago_in_the_next(seed: u64, side in 60u32..200, wraps: bool) {
        let board = if wraps { Board::torus(side, 260 - side) } else { Board::bounded(side, 260 - side) };
        let mut universe = start(&Pattern::from(Soup::new(side, 260 - side, seed)).with_board(board), &Config::default());
        let mut sheets = Vec::new();
        let rasters = [0; 3].map(|_| {
            sheets.push(universe.sheet(board.rect()));
            let raster = universe.rasterise(board.rect(), 0, Reading::Densities);
            universe.advance(1, &Control::new()).unwrap();
            raster
        });
        let is_marked = |cell| rasters[1].texels[rasters[1].index(cell).unwrap()][1] != 0;
        let differs = |cell| (sheets[0].word_from(cell) ^ sheets[2].word_from(cell)) & 1 != 0;
        prop_assert!(board.rect().points().all(|cell| is_marked(cell) == differs(cell)));
    }

    #[test]
    fn soups_have_their_symmetry_and_their_count(side in 1u32..90, extra in 0u32..3, seed: u64, share in 0.0..=1.0, symmetry in prop::sample::select(&Symmetry::ALL[..])) {
        let height = if symmetry.needs_square() { side } else { side + extra };
        let count = (f64::from(side * height) * share) as u64 / 8 * 8;
        let soup = Soup::new(side, height, seed).with_symmetry(symmetry);
        // Each group's generators. A quarter turn alone would also pass for a 4-fold soup.
        let turns: &[Orientation] = match symmetry {
            Symmetry::None => &[],
            Symmetry::Mirror => &[Orientation::FLIP_X],
            Symmetry::TwoFold => &[Orientation::HALF_TURN],
            Symmetry::FourFold => &[Orientation::CLOCKWISE],
            Symmetry::EightFold => &[Orientation::CLOCKWISE, Orientation::FLIP_X],
        };
        for soup in [soup, soup.with_cells(count), soup.with_density(1.0)] {
            let made = soup.cells(&Config::default(), &Control::new()).unwrap();
            prop_assert!(turns.iter().all(|&turn| is_unchanged_by(turn, &soup)));
            prop_assert!(made.points().all(|cell| soup.rect().contains(cell)));
            match soup.fill {
                soup::Fill::Exactly(count) => prop_assert_eq!(made.population(), count),
                soup::Fill::Density(1.0) => prop_assert_eq!(made.population(), u64::from(side * height)),
                soup::Fill::Density(_) => {}
            }
        }
    }
}

fn is_unchanged_by(turn: Orientation, soup: &Soup) -> bool {
    let (made, rect, turned) = (cells_of(&(*soup).into()), soup.rect(), turn.apply_to_rect(soup.rect()));
    made.oriented(turn).shifted(rect.left - turned.left, rect.top - turned.top) == made
}

#[test]
fn soups_have_no_more_symmetry_than_was_asked_for() {
    let symmetries = |symmetry| {
        Orientation::all().filter(|&turn| is_unchanged_by(turn, &Soup::new(40, 40, 1).with_symmetry(symmetry))).count()
    };
    assert_eq!(Symmetry::ALL.map(symmetries), [1, 2, 2, 4, 8]);
}

/// Big enough for threads and for the wavefront, which the small boards above never use.
#[test]
fn every_kernel_and_thread_count_matches_the_reference_on_large_boards() {
    for board in [Board::INFINITE, Board::torus(1537, 1300), Board::bounded(1600, 1283)] {
        let soup = Pattern::from(Soup::new(1537, 1283, 5).with_density(0.03)).with_board(board);
        let mut expected = Naive::of(&start(&soup, &Config::default()));
        let stages = [50, 1, 61].map(|generations| {
            expected.advance(generations);
            let edit = Soup::new(1500, 9, generations as u64).cells(&Config::default(), &Control::new()).unwrap();
            edit.points().for_each(|cell| expected.set(cell, true));
            (generations, edit, expected.clone())
        });
        for (kernel, threads) in
            Kernel::supported().into_iter().flat_map(|kernel| [1, 2, 5].map(|threads| (kernel, threads)))
        {
            let mut universe =
                start(&soup, &Config::default().with_engine(Engine::Tiles).with_kernel(kernel).with_threads(threads));
            for (generations, edit, expected) in &stages {
                universe.advance(*generations, &Control::new()).unwrap();
                universe.blend(edit, Blend::Or).unwrap();
                assert!(Naive::of(&universe) == *expected, "{board} {kernel:?} {threads}");
            }
        }
    }
}

#[test]
fn engines_and_thread_counts_agree_on_a_dense_soup() {
    let after = |engine, threads| {
        let mut universe =
            start(&Soup::new(1400, 1400, 3).into(), &Config::default().with_engine(engine).with_threads(threads));
        universe.advance(501, &Control::new()).unwrap();
        universe.copy(Rect::WORLD).unwrap()
    };
    let expected = after(Engine::HashLife, 1);
    assert!([1, 2, 5].into_iter().all(|threads| after(Engine::Tiles, threads) == expected));
}

#[test]
fn a_ship_at_the_speed_of_light_never_outruns_the_plan() {
    for (start_x, stride) in (0..256).step_by(13).zip([1, 2, 5].into_iter().cycle()) {
        let moon = cells("o$bo$bo$o!").shifted(start_x, 0);
        let moon = Pattern::from(moon).with_rule("B2/S".parse().unwrap());
        let mut universe = start(&moon, &Config::default().with_engine(Engine::Tiles));
        let first = universe.bounds().unwrap();
        (0..600 / stride).for_each(|_| assert_eq!(universe.advance(stride, &Control::new()), Ok(stride)));
        assert_eq!((universe.population(), universe.bounds()), (4, Some(first.shifted(600, 0))));
    }
}

/// Too large for the cache, so tiles are fetched ahead and counted as they are stepped.
#[test]
fn a_huge_soup_has_the_same_cells_and_counts_in_short_runs() {
    let soup = Pattern::from(Soup::new(8500, 8500, 2).with_density(0.06));
    let config = |threads| Config::default().with_engine(Engine::Tiles).with_threads(threads);
    let (mut whole, mut in_pieces) = (start(&soup, &config(1)), start(&soup, &config(5)));
    let edit = cells(GOSPER_GUN).shifted(100, -4280);
    for pieces in [&[1, 1, 2, 1, 1, 8, 3, 3][..], &[2; 26]] {
        for (index, &generations) in pieces.iter().enumerate() {
            in_pieces.advance(generations, &Control::new()).unwrap();
            if index < 8 && in_pieces.generation().is_multiple_of(2) {
                assert_eq!(in_pieces.population(), u128::from(in_pieces.copy(Rect::WORLD).unwrap().population()));
            }
        }
        whole.advance(pieces.iter().sum(), &Control::new()).unwrap();
        assert_eq!(in_pieces.population(), whole.population());
        assert!(in_pieces.copy(Rect::WORLD) == whole.copy(Rect::WORLD));
        [&mut whole, &mut in_pieces].into_iter().for_each(|universe| universe.blend(&edit, Blend::Xor).unwrap());
    }
}

#[test]
fn only_a_huge_board_tries_the_patience_of_a_hurried_caller() {
    let hurried = Control::new().for_at_most(Duration::ZERO);
    let patient = hurried.clone().with_patience(Duration::from_secs(3600));
    let steps = |side| {
        let mut universe = start(&Soup::new(side, side, 1).into(), &Config::default().with_engine(Engine::Tiles));
        [&hurried, &patient, &patient].map(|control| universe.advance(200 - universe.generation(), control).unwrap())
    };
    assert_eq!(steps(500), [1, 1, 1]);
    assert_eq!(steps(8500), [1, 59, 60]);
}

#[test]
fn a_huge_board_takes_no_long_batch_once_a_request_is_waiting() {
    let interruption = std::sync::Arc::<std::sync::atomic::AtomicBool>::default();
    let control = Control::new().for_at_most(Duration::ZERO).with_patience(Duration::from_secs(3600));
    let control = control.with_tentative_time(Duration::from_secs(3600), interruption.clone());
    let mut universe = start(&Soup::new(8500, 8500, 1).into(), &Config::default().with_engine(Engine::Tiles));
    assert_eq!(universe.advance(200, &control).unwrap(), 60);
    interruption.store(true, std::sync::atomic::Ordering::Relaxed);
    assert_eq!(universe.advance(140, &control).unwrap(), 1);
}

#[test]
fn methuselahs_reach_their_known_populations() {
    for engine in Engine::ALL {
        for (rle, generations, population) in
            [(R_PENTOMINO, 1103, 116), (ACORN, 5206, 633), ("6bo$2o$bo3b3o!", 129, 2), ("6bo$2o$bo3b3o!", 130, 0)]
        {
            let mut universe = start(&pattern(rle), &Config::default().with_engine(engine));
            universe.advance(generations, &Control::new()).unwrap();
            assert_eq!(universe.population(), population, "{rle} on {engine:?}");
        }
    }
}

#[test]
fn a_glider_returns_home_on_a_7x5_torus_after_140_generations() {
    let mut universe = start(&pattern(GLIDER).with_board(Board::torus(7, 5)), &Config::default());
    let home = Naive::of(&universe).cells;
    let first_return =
        (1..=200).find(|_| universe.advance(1, &Control::new()).is_ok() && Naive::of(&universe).cells == home);
    assert_eq!(first_return, Some(140));
}

#[test]
fn a_flying_glider_leaves_no_chunks_behind() {
    let mut universe = start(&pattern(GLIDER), &Config::default().with_engine(Engine::Tiles));
    universe.advance(1_000_000, &Control::new()).unwrap();
    assert_eq!(universe.bounds(), Some(Rect::at(Point::new(250_000, 250_000), 3, 3)));
    assert!(universe.bytes() < 200_000, "{}", universe.bytes());
}

#[test]
fn a_soup_that_dies_gives_its_memory_back() {
    let mut universe =
        start(&Pattern::from(Soup::new(8192, 8192, 1)).with_rule("B/S".parse().unwrap()), &Config::default());
    universe.advance(200, &Control::new()).unwrap();
    assert!(universe.bytes() < 100_000, "{}", universe.bytes());
}

#[test]
fn a_settled_board_reaches_any_generation_at_once() {
    let mut universe = start(&pattern("3o!").with_board(Board::torus(50, 50)), &Config::default());
    universe.advance(u128::MAX, &Control::new()).unwrap();
    assert!(universe.copy(Rect::centred(50, 50)).unwrap() == cells("o$o$o!").shifted(0, -1));
    assert_eq!(universe.advance(1, &Control::new()), Err(Error::GenerationLimit));
}

#[test]
fn the_coordinate_limit_stops_a_glider_whole() {
    for engine in [Engine::Tiles, Engine::HashLife] {
        let near = COORDINATE_LIMIT - 2000;
        let mut universe = start(&cells(GLIDER).shifted(near, near).into(), &Config::default().with_engine(engine));
        assert_eq!(universe.advance(1 << 20, &Control::new()), Err(Error::CoordinateLimit));
        assert_eq!(universe.population(), 5);
        assert!((universe.bounds().unwrap().left - near - universe.generation() as i64 / 4).abs() <= 1);
        assert!(universe.generation() > 4000);
    }
}

#[test]
fn growth_past_the_budget_stops_on_a_whole_generation() {
    let seeds = pattern("2o$2bo$o!").with_rule("B2/S".parse().unwrap());
    for engine in Engine::ALL {
        let mut limited = start(&seeds, &Config::default().with_engine(engine).with_max_memory(400_000));
        assert_eq!(limited.advance(100_000, &Control::new()), Err(Error::Memory { budget: 400_000 }));
        let mut free = start(&seeds, &Config::default());
        free.advance(limited.generation(), &Control::new()).unwrap();
        assert!(limited.generation() > 50 && Naive::of(&limited) == Naive::of(&free), "{engine:?}");
    }
}

#[test]
fn hashlife_is_exact_while_it_collects_garbage() {
    let after = |config: Config| {
        let mut universe = start(&Soup::new(96, 96, 9).into(), &config);
        universe.advance(4096, &Control::new()).unwrap();
        assert!(universe.bytes() <= config.max_memory);
        Naive::of(&universe)
    };
    assert!(
        after(Config::default().with_engine(Engine::HashLife).with_max_memory(150_000))
            == after(Config::default().with_engine(Engine::Tiles))
    );
}

#[test]
fn the_automatic_engine_takes_a_gun_far() {
    let mut universe = start(&pattern(GOSPER_GUN), &Config::default());
    universe.advance(30_000_000_000_000, &Control::new()).unwrap();
    assert_eq!((universe.engine(), universe.population()), (Engine::HashLife, 36 + 5_000_000_000_000));
}

#[test]
fn a_stopped_control_runs_nothing() {
    let control = Control::new();
    control.stop();
    assert_eq!(start(&pattern(ACORN), &Config::default()).advance(9, &control), Ok(0));
    assert_eq!(
        Universe::new(&Soup::new(999, 999, 1).into(), &Config::default(), &control).err(),
        Some(Error::Cancelled)
    );
}

/// Stored seeds must keep their meaning. These figures come from an independent implementation.
#[test]
fn a_seed_gives_the_same_soup_for_ever() {
    let digest = |soup: Soup, board, threads| {
        let cells =
            Naive::of(&start(&Pattern::from(soup).with_board(board), &Config::default().with_threads(threads))).cells;
        (cells.len(), cells.iter().map(|cell| cell.x * 31 + cell.y * cell.y).sum::<i64>())
    };
    for (board, threads) in [(Board::INFINITE, 1), (Board::INFINITE, 5), (Board::torus(1111, 1201), 2)] {
        assert_eq!(digest(Soup::new(1100, 1030, 7), board, threads), (566_096, 50_020_067_696));
        assert_eq!(digest(Soup::new(100, 70, u64::MAX).with_density(0.3), board, threads), (2_133, 803_178));
    }
}

#[test]
fn the_bulk_leaves_out_escaped_gliders() {
    let mut universe = start(&pattern(R_PENTOMINO), &Config::default());
    universe.advance(20_000, &Control::new()).unwrap();
    assert!(universe.bounds().unwrap().width() > 5000);
    let bulk = universe.bulk().unwrap();
    assert_eq!(universe.copy(bulk).unwrap().population(), 116 - 6 * 5);
    assert!(bulk.width() < 200);
}

#[test]
fn activity_marks_a_glider_but_no_ash() {
    for engine in [Engine::Tiles, Engine::HashLife] {
        let mut universe = start(&pattern("2o3b3o$2o20$21bo$22bo$20b3o!"), &Config::default().with_engine(engine));
        universe.advance(4, &Control::new()).unwrap();
        let raster = universe.densities(Rect::centred(99, 99), 0).raster;
        let active =
            |rect: Rect| rect.points().filter(|&cell| raster.texels[raster.index(cell).unwrap()][1] != 0).count();
        assert_eq!(active(Rect::centred(24, 24)), 0);
        assert!(active(Rect::at(Point::new(18, 18), 10, 10)) >= 4);
    }
}

#[test]
fn densities_count_a_glider_as_changing_but_no_blinker_or_pulsar() {
    let mut cells = cells_of(&"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401".parse().unwrap()).shifted(58, 60);
    cells.blend(&crate::testing::cells("2o3b3o$2o!").shifted(-300, 20), Blend::Or);
    cells.blend(&crate::testing::cells(crate::testing::GLIDER).shifted(410, -490), Blend::Or);
    for (engine, generations, shift) in [Engine::Tiles, Engine::HashLife]
        .into_iter()
        .flat_map(|engine| [(engine, 0, 1), (engine, 1, 4), (engine, 5, 7)])
    {
        let mut universe = start(&cells.clone().into(), &Config::default().with_engine(engine));
        universe.advance(generations, &Control::new()).unwrap();
        let raster = universe.rough_densities(Rect::centred(1100, 1100), shift);
        let burning: Vec<usize> = (0..raster.texels.len()).filter(|&index| raster.texels[index][1] != 0).collect();
        let glider: Vec<usize> =
            Rect::at(Point::new(405, -495), 15, 15).points().filter_map(|cell| raster.index(cell)).collect();
        assert!(!burning.is_empty() && burning.iter().all(|index| glider.contains(index)), "{engine:?} {shift}");
    }
}

#[test]
fn rules_are_read_in_their_usual_spellings() {
    let canonical =
        |text: &str| text.parse::<Rule>().map(|rule| rule.to_string()).unwrap_or_else(|error| error.to_string());
    for text in ["B36/S23", "b36s23", "23/36", "S23/B36", " s32b63 ", "B36_S23", "HighLife", "B36/23"] {
        assert_eq!(canonical(text), "B36/S23", "{text}");
    }
    let cases = [
        ("life", "B3/S23"),
        ("B234", "B234/S"),
        ("/2", "B2/S"),
        ("b2ceikn/s12", "B2-a/S12"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2-3/S", "B23/S"),
        ("B2-aceikn3/S", "B3/S"),
        ("b245/s3h", "B245/S3H"),
        ("B13/S012V", "B13/S012V"),
        ("345/3/6", "345/3/6"),
        ("B2/S/C3", "/2/3"),
        ("g4b2s345v", "at most 4"),
        ("b2a/s1/g3", "1/2a/3"),
        ("B2/S34H/5", "34/2/5H"),
        ("23/3/2", "B3/S23"),
        ("/2/257", "2 to 256 states"),
        ("/02/3", "no B0"),
        ("Brian's Brain", "/2/3"),
        ("b36s23history", "B36/S23History"),
        ("23/3Super", "LifeSuper"),
        ("Life-Super", "LifeSuper"),
        ("Conway--", "B3/S2-ei3"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r2,c2,s6-9,3,10,b7,nm", "R2,C0,S3,6-10,B7"),
        ("R501,C0,S1,B1", "from 1 to 500"),
        ("R1,C0,S10,B1", "only up to 9"),
        ("R2,C0,S1,B1,NZ", "after N comes one of"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==", "B3/S23"),
        ("MAPHmlpAg/3", "MAPHmlpAg/3"),
        ("wireworld", "WireWorld"),
        ("Banks-I", "no rule 'Banks-I'"),
        ("JvN29", "von Neumann's constructors"),
        ("w22", "W22"),
        ("W23", "even number"),
        ("B2mp/S3-pH", "B2mp/S3omH"),
        ("B9/S", "at most 8"),
        ("B5/SV", "at most 4"),
        ("B1a/S", "'a' is not"),
        ("B2a/S2V", "letters need"),
        ("23", "expected B"),
        ("", "empty"),
    ];
    for (text, expected) in cases {
        let found = canonical(text);
        assert!(
            if expected.starts_with('B') { found == expected } else { found.contains(expected) },
            "{text}: {found}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(60, RngSeed::Fixed(6)))]

    /// Lone ships leave the grid during a long run, and must be back in time for every collision.
    #[test]
    fn ships_in_open_space_collide_exactly(
        objects in prop::collection::vec((0usize..6, 0usize..8, -350i64..350, -350i64..350), 2..70),
        rule in prop::sample::select(vec!["B3/S23", "B36/S23", "B0123478/S01234678"]),
        generations in 900u128..2500,
    ) {
        let mut board = Cells::default();
        for (kind, turn, x, y) in objects {
            let shape = [GLIDER, GLIDER, GLIDER, "bo2bo$o$o3bo$4o!", "2o$2o!", "3o$bo!"][kind];
            board.blend(&cells(shape).oriented(Orientation::all().nth(turn).unwrap()).shifted(x, y), Blend::Or);
        }
        let pattern = Pattern::from(board).with_rule(rule.parse().unwrap());
        let [tiles, tree] = [Engine::Tiles, Engine::HashLife].map(|engine| {
            let mut universe = start(&pattern, &Config::default().with_engine(engine));
            universe.advance(generations, &Control::new()).unwrap();
            Naive::of(&universe)
        });
        prop_assert!(tiles == tree);
    }
}
