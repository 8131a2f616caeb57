//! The byte tiles against steppers that are written from the rules' definitions, a cell at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::engine::clock::Clock;
use crate::engine::{
    Blend, Board, Cells, Config, Control, Engine, Error, Kernel, Pattern, Point, Rect, Rule, Soup, Universe,
};
use crate::testing::{GLIDER, cells, cells_of, start};

type States = BTreeMap<Point, u8>;
/// The next state, from the state at each distance.
type Definition = Box<dyn Fn(&dyn Fn(i64, i64) -> u8) -> u8>;

const MOORE: [(i64, i64); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
/// Clockwise.
const HEXAGON: [(i64, i64); 6] = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];

fn states_of(universe: &Universe) -> States {
    let all = universe.copy(universe.board().rect()).unwrap();
    all.points().map(|cell| (cell, all.state(cell))).collect()
}

fn step(states: &States, definition: &Definition, range: i64, board: Board) -> States {
    let near: BTreeSet<Point> = match board.finite_rect() {
        Some(all) => all.points().collect(),
        None => states
            .keys()
            .flat_map(|&cell| Rect::at(cell, 1, 1).grown(range).points())
            .filter_map(|cell| board.join(cell))
            .collect(),
    };
    let next = |cell: Point| {
        definition(&|x, y| board.join(cell.offset(x, y)).and_then(|at| states.get(&at).copied()).unwrap_or(0))
    };
    near.into_iter().map(|cell| (cell, next(cell))).filter(|&(_, state)| state != 0).collect()
}

/// Starts from all the rule's states up to `highest`, across the corners of tiles, and edits on the way.
#[track_caller]
fn check(rule: &str, board: &str, highest: u8, definition: Definition) {
    let (rule, board): (Rule, Board) = (rule.parse().unwrap(), board.parse().unwrap());
    let soup = |seed, side| {
        let places = cells_of(&Soup::new(side, side, seed).with_density(0.45).into());
        let random = |cell: Point| (cell.x * 7919 + cell.y * 104_729 + cell.x * cell.y * 31).rem_euclid(997) as usize;
        places.recoloured(
            |cell, _| if random(cell) % 2 == 0 { 1 } else { (1 + random(cell) / 2 % usize::from(highest)) as u8 },
        )
    };
    let pattern = Pattern { rule, board, ..soup(1, 30).into() };
    let mut universes: Vec<Universe> =
        Kernel::supported().into_iter().map(|kernel| start(&pattern, &Config::default().with_kernel(kernel))).collect();
    let mut expected = states_of(&universes[0]);
    for generation in 0..12 {
        if generation == 5 {
            for universe in &mut universes {
                universe.replace(Rect::centred(9, 40), &soup(2, 12)).unwrap();
            }
            expected = states_of(&universes[0]);
        }
        expected = step(&expected, &definition, rule.range().into(), board);
        for universe in &mut universes {
            universe.advance(1, &Control::new()).unwrap();
            assert!(states_of(universe) == expected, "{rule} on {board} at {generation}");
            assert_eq!(universe.population(), expected.len() as u128);
        }
        assert!(generation != 6 || !expected.is_empty(), "{rule} has died too soon to tell");
    }
}

fn fading(states: u8, lives: impl Fn(&dyn Fn(i64, i64) -> u8) -> bool + 'static) -> Definition {
    Box::new(move |at| match at(0, 0) {
        0 | 1 if lives(at) => 1,
        0 => 0,
        state => (state + 1) % states,
    })
}

#[test]
fn hrot_matches_its_definition() {
    let shapes: [(&str, fn(i64, i64) -> bool); 3] =
        [("M", |_, _| true), ("N", |x, y| x.abs() + y.abs() <= 3), ("C", |x, y| ((x * x + y * y) as f64).sqrt() < 3.5)];
    for (letter, is_inside) in shapes {
        for (states, board) in [(2, "infinite"), (4, "torus:70x33"), (3, "bounded:31x67")] {
            let lives = move |at: &dyn Fn(i64, i64) -> u8| {
                let others = Rect::centred(7, 7).points().filter(|&Point { x, y }| is_inside(x, y) && (x, y) != (0, 0));
                let count = others.filter(|cell| at(cell.x, cell.y) == 1).count();
                if at(0, 0) == 1 { matches!(count, 0 | 5..=12 | 20) } else { matches!(count, 7..=9 | 13) }
            };
            check(&format!("R3,C{states},S0,5-12,20,B7-9,13,N{letter}"), board, states - 1, fading(states, lives));
        }
    }
}

#[test]
fn a_long_range_with_b0_is_stored_inverted_while_its_background_is_alive() {
    // The second rule's background stays alive, and the first one's blinks.
    for (survival, highest) in [("S0-6", 6), ("S0-6,12", 12)] {
        let rule: Rule = format!("R2,C2,{survival},B0-3,NN").parse().unwrap();
        let definition = fading(2, move |at| {
            let others = Rect::centred(5, 5).points().filter(|cell| matches!(cell.x.abs() + cell.y.abs(), 1 | 2));
            let count = others.filter(|cell| at(cell.x, cell.y) == 1).count();
            if at(0, 0) == 1 { count <= 6 || count == highest } else { count <= 3 }
        });
        let (torus, soup) = (Board::torus(40, 40), cells_of(&Soup::new(9, 9, 1).into()));
        let inverted = |states: &States| {
            torus.rect().points().filter(|cell| !states.contains_key(cell)).map(|cell| (cell, 1)).collect()
        };
        for board in [torus, Board::INFINITE] {
            let mut universe = start(&Pattern { rule, board, ..soup.clone().into() }, &Config::default());
            let mut real = states_of(&universe);
            if !rule.alternates() {
                real = inverted(&real);
            }
            for generation in 1..7 {
                real = step(&real, &definition, 2, torus);
                universe.advance(1, &Control::new()).unwrap();
                let expected = if rule.alternates() && generation % 2 == 0 { real.clone() } else { inverted(&real) };
                assert!(states_of(&universe) == expected && !expected.is_empty(), "{rule} on {board} at {generation}");
            }
        }
    }
}

#[test]
fn tiles_larger_than_a_block_match_too() {
    let lives = |at: &dyn Fn(i64, i64) -> u8| {
        let cells = Rect::centred(67, 67).points().filter(|cell| cell.x.abs() + cell.y.abs() <= 33);
        (cells.filter(|cell| at(cell.x, cell.y) == 1).count() - usize::from(at(0, 0))) % 24 >= 12
    };
    let runs = (12..2230).step_by(24).map(|first| format!("{first}-{}", first + 11)).collect::<Vec<_>>().join(",");
    check(&format!("R33,C2,S{runs},B{runs},NN"), "torus:30x36", 1, fading(2, lives));
}

#[test]
fn a_few_cells_are_counted_right_in_every_shape_at_long_ranges() {
    let live = [(0, 0), (1, 0), (3, -2), (-70, 41), (-64, 63), (130, 129), (129, -128)].map(|(x, y)| Point::new(x, y));
    let shapes: [(&str, fn(i64, i64, i64) -> bool); 3] = [
        ("M", |x, y, range| x.abs().max(y.abs()) <= range),
        ("N", |x, y, range| x.abs() + y.abs() <= range),
        ("C", |x, y, range| 4 * (x * x + y * y) < (2 * range + 1).pow(2)),
    ];
    for ((letter, is_inside), range) in
        shapes.into_iter().flat_map(|shape| [2, 9, 64, 140, 300].map(|range| (shape, range)))
    {
        let rule = format!("R{range},C2,M1,S2,B1,3,5,N{letter}").parse().unwrap();
        let mut universe = start(&Pattern { rule, ..Cells::from_iter(live).into() }, &Config::default());
        universe.advance(1, &Control::new()).unwrap();
        let lives = |cell: &Point| {
            let count = live.iter().filter(|other| is_inside(other.x - cell.x, other.y - cell.y, range)).count();
            if live.contains(cell) { count == 2 } else { matches!(count, 1 | 3 | 5) }
        };
        let expected: Cells = Rect::around(&live).grown(range).points().filter(lives).collect();
        assert!(cells_of(&universe.pattern()) == expected, "{rule}");
    }
}

#[test]
fn a_full_circle_of_a_long_range_is_counted_without_overflow() {
    let all =
        Rect::centred(281, 281).points().filter(|cell| 4 * (cell.x * cell.x + cell.y * cell.y) < 281 * 281).count();
    let rule = format!("R140,C2,M1,S{all}..{all},B{all}..{all},NC").parse().unwrap();
    let mut universe = start(&Pattern { rule, ..Soup::new(290, 285, 1).with_density(1.0).into() }, &Config::default());
    universe.advance(1, &Control::new()).unwrap();
    assert_eq!(universe.population(), 10 * 5);
}

#[test]
fn hexagonal_letters_match_their_definition() {
    let letter = |at: &dyn Fn(i64, i64) -> u8| {
        let ring = HEXAGON.map(|(x, y)| at(x, y) == 1);
        let count = ring.iter().filter(|&&alive| alive).count();
        // Of four, the letter is that of the two gaps.
        let pairs = |apart: usize| {
            (0..6).filter(|&at| [at, (at + apart) % 6].iter().all(|&at| ring[at] == (count < 4))).count()
        };
        match (count, pairs(1), pairs(2)) {
            (2 | 4, 1, _) | (3, 2, _) => (count, 'o'),
            (2 | 4, _, 1) | (3, 1, _) => (count, 'm'),
            _ => (count, 'p'),
        }
    };
    for (rule, states) in [("B2o3-o4m/S12m3o4pH", 2), ("12m3o4p/2o3-o4m/4H", 4)] {
        let lives = move |at: &dyn Fn(i64, i64) -> u8| match at(0, 0) {
            0 => matches!(letter(at), (2, 'o') | (3, 'm' | 'p') | (4, 'm')),
            _ => matches!(letter(at), (1, _) | (2, 'm') | (3, 'o') | (4, 'p')),
        };
        check(rule, "infinite", states - 1, fading(states, lives));
    }
}

#[test]
fn a_hexagonal_map_lists_its_cells_as_golly_does() {
    // Each is alive next if the cell of the highest bit is: the southern one, or with many states the north-western.
    for (ending, born) in [("", (0, -1)), ("/3", (1, 1)), ("History", (1, 1)), ("Super", (1, 1))] {
        let rule = format!("MAPAAAAAAAAAAD//////////w{ending}");
        let mut universe = start(&Pattern::from(cells("o!")).with_rule(rule.parse().unwrap()), &Config::default());
        universe.advance(1, &Control::new()).unwrap();
        assert_eq!((universe.state(Point::new(born.0, born.1)), universe.rule().to_string()), (1, rule));
    }
}

/// Of Life.
fn super_state(at: &dyn Fn(i64, i64) -> u8) -> u8 {
    let (own, around) = (at(0, 0), MOORE.map(|(x, y)| at(x, y)));
    let parents: Vec<u8> = around.into_iter().filter(|state| state % 2 == 1).collect();
    let after_death = [(1, 2), (3, 4), (5, 4), (7, 8), (9, 10), (11, 12)]
        .into_iter()
        .find(|&(alive, _)| alive == own)
        .map_or(0, |(_, dead)| dead);
    if around.contains(&6) && (own % 2 == 1 || own == 8 || own > 12) {
        return if own == 7 { 0 } else { after_death };
    } else if own % 2 == 1 {
        return if matches!(parents.len(), 2 | 3) { own } else { after_death };
    }
    let is_woken = !parents.is_empty() || around.contains(&14);
    match (own, parents.len(), &Vec::from_iter(BTreeSet::from_iter(parents.clone()))[..]) {
        (6, ..) => 6,
        (4, 3, _) => 3,
        (8, 3, _) => 7,
        (_, 3, &[kind @ 9..=25] | &[3, kind @ 13..=25] | &[7, kind @ (9 | 11)]) => kind,
        (_, 3, kinds) if kinds.iter().all(|&kind| kind == 7 || kind >= 13) => 13,
        (_, 3, _) => 1,
        (14, ..) => 0,
        (16, ..) if is_woken => 14,
        (24, ..) if is_woken || around.contains(&18) => 18,
        _ => [(18, 22), (20, 18), (22, 20)]
            .into_iter()
            .find(|&(from, to)| from == own && around.contains(&to))
            .map_or(own, |(_, to)| to),
    }
}

#[test]
fn history_and_super_match_their_definition() {
    for (rule, highest) in [("LifeHistory", 5), ("LifeHistory", 6), ("LifeSuper", 5), ("LifeSuper", 25)] {
        for board in ["infinite", "klein:40x31"] {
            check(rule, board, highest, Box::new(super_state));
        }
    }
    // Without state 1, the others get to hand theirs on.
    for kinds in [[3, 15], [7, 9], [7, 17], [9, 11], [13, 25], [11, 16], [19, 24], [21, 8]] {
        let cells = cells_of(&Soup::new(20, 20, 3).into())
            .recoloured(|cell, _| kinds[usize::from((cell.x + 2 * cell.y) % 5 == 0)]);
        let mut universe = start(&Pattern { rule: "LifeSuper".parse().unwrap(), ..cells.into() }, &Config::default());
        let expected = step(&states_of(&universe), &(Box::new(super_state) as Definition), 1, Board::INFINITE);
        universe.advance(1, &Control::new()).unwrap();
        assert!(states_of(&universe) == expected, "{kinds:?}");
    }
}

#[test]
fn wire_world_and_other_tables_match_their_definition() {
    let wire_world =
        |at: &dyn Fn(i64, i64) -> u8| match (at(0, 0), MOORE.iter().filter(|&&(x, y)| at(x, y) == 1).count()) {
            (3, 1 | 2) => 1,
            (own, _) => [0, 2, 3, 3][usize::from(own)],
        };
    check("WireWorld", "torus:0x31", 3, Box::new(wire_world));
    // Too many states for its results to be listed. The cell takes the state that lies on both its sides.
    let table = "@RULE Sides\n@TABLE\nn_states:9\nneighborhood:hexagonal\nsymmetries:none\nvar a={1,2,3}\nvar b={0,a,4,5,6,7,8}\n\
        var c={b}\nvar d={b}\nvar e={b}\nvar f={b}\nb,c,a,d,e,a,f,a\n1,b,c,d,e,f,0,8 # the first match wins\n";
    let sides = |at: &dyn Fn(i64, i64) -> u8| match at(1, 0) {
        side @ 1..=3 if side == at(-1, 0) => side,
        _ if (at(0, 0), at(-1, -1)) == (1, 0) => 8,
        _ => at(0, 0),
    };
    check(table, "sphere:30x30", 8, Box::new(sides));
}

fn life_history(cells: Cells, config: &Config) -> Universe {
    start(
        &Pattern { rule: "LifeHistory".parse().unwrap(), ..cells.into() },
        &config.clone().with_engine(crate::engine::Engine::Tiles),
    )
}

#[test]
fn a_soup_on_threads_falls_asleep_with_the_live_cells_of_life() {
    let soup = Pattern::from(Soup::new(600, 500, 4)).with_board(Board::torus(600, 500));
    let (mut bytes, mut bits) = (
        start(&soup.clone().with_rule("LifeHistory".parse().unwrap()), &Config::default().with_threads(2)),
        start(&soup, &Config::default()),
    );
    for universe in [&mut bytes, &mut bits] {
        universe.advance(3001, &Control::new()).unwrap();
    }
    assert!(cells_of(&bytes.pattern().with_rule(Rule::default())) == cells_of(&bits.pattern()));

    let mut blinker = life_history(cells("3o!"), &Config::default());
    assert_eq!(blinker.advance((1 << 100) + 1, &Control::new()), Ok((1 << 100) + 1));
    assert_eq!([(0, 0), (1, -1)].map(|(x, y)| blinker.state(Point::new(x, y))), [2, 1]);
}

#[test]
fn tiles_are_freed_behind_a_ship_and_limits_leave_a_whole_generation() {
    let ship =
        Pattern { rule: "/2/3".parse().unwrap(), ..cells("2o$2o!").recoloured(|cell, _| 1 + cell.x as u8).into() };
    let mut universe = start(&ship, &Config::default().with_engine(crate::engine::Engine::Tiles));
    universe.advance(5000, &Control::new()).unwrap();
    assert!(universe.bounds().unwrap().left == -5000 && universe.bytes() < 100_000);

    let mut universe = life_history(cells(GLIDER), &Config::default().with_max_memory(200_000));
    assert!(matches!(universe.advance(100_000, &Control::new()), Err(Error::Memory { .. })));
    assert_eq!(cells_of(&universe.pattern().with_rule(Rule::default())).population(), 5);
}

#[test]
fn cells_keep_their_states_through_every_edit() {
    let row = |states: [u8; 3]| cells("3o!").recoloured(|cell, _| states[cell.x as usize]);
    for (blend, expected) in [(Blend::Or, [200, 3, 1]), (Blend::Xor, [200, 1, 0]), (Blend::Erase, [200, 0, 0])] {
        let mut all = row([200, 2, 1]);
        all.blend(&row([0, 3, 1]), blend);
        assert!(all == row(expected) && all != row([1, 1, 1]), "{blend:?}");
    }
    let turned = row([200, 2, 1])
        .oriented(crate::engine::Orientation::CLOCKWISE)
        .shifted(63, 63)
        .within(Rect::centred(130, 130));
    assert_eq!([63, 64, 65].map(|y| turned.state(Point::new(63, y))), [200, 2, 0]);
}

/// Each reading is a nanosecond later.
#[derive(Debug, Default)]
struct Ticking(AtomicU64);

impl Clock for Ticking {
    fn now(&self) -> Duration {
        Duration::from_nanos(self.0.fetch_add(1, Relaxed))
    }
}

#[test]
fn a_generation_can_be_stopped_between_any_two_tiles_and_taken_up_again() {
    let soup = Pattern::from(Soup::new(120, 120, 2)).with_rule("Bosco".parse().unwrap());
    let config = Config::default().with_threads(1);
    let (mut whole, mut stopped) = (start(&soup, &config), start(&soup, &config));
    for readings in (0..150).map(|round| 3 + round % 25) {
        let control = Control::on_clock(Arc::new(Ticking::default())).giving_up_after(Duration::from_nanos(readings));
        let done = stopped.advance(1, &control).unwrap();
        assert!(done == 0 || readings > 6, "more tiles were stepped than there was time for");
        stopped.advance(1 - done, &Control::new()).unwrap();
        whole.advance(1, &Control::new()).unwrap();
        assert_eq!(stopped.population(), whole.population());
    }
    assert!(states_of(&stopped) == states_of(&whole) && whole.population() > 0);
}

/// Rows from the top, with a digit for the weight of each cell.
fn weighed(picture: &'static str, is_triangular: bool) -> impl Fn(&dyn Fn(i64, i64) -> u8, Point) -> i64 {
    let rows: Vec<&str> = picture.split(' ').collect();
    move |at, cell| {
        let down = if is_triangular && (cell.x + cell.y) % 2 != 0 { -1 } else { 1 };
        let weights = (0..).zip(&rows).flat_map(|(y, row)| (0..).zip(row.bytes()).map(move |(x, digit)| (x, y, digit)));
        let seen =
            weights.filter(|&(x, y, _)| at(x - rows[0].len() as i64 / 2, down * (y - rows.len() as i64 / 2)) == 1);
        seen.map(|(.., digit)| if digit == b'-' { -2 } else { i64::from(digit - b'0') }).sum()
    }
}

#[test]
fn every_neighbourhood_counts_the_cells_that_golly_draws_for_it() {
    for (name, picture) in [
        ("2", "00100 01110 11011 01110 00100"),
        ("B", "01010 10101 01010 10101 01010"),
        ("D", "10101 01010 10001 01010 10101"),
        ("+", "00100 00100 11011 00100 00100"),
        ("X", "10001 01010 00000 01010 10001"),
        ("*", "10101 01110 11011 01110 10101"),
        ("#", "01010 11111 01010 11111 01010"),
        ("H", "11100 11110 11011 01111 00111"),
        ("A", "10100 01100 11011 00110 00101"),
        ("3", "00100 00100 11000 00010 00001"),
        ("L", "011111110 111111111 111101111 011111110 001111100"),
        ("G", "12321 24642 36963 24642 12321"),
        ("@891892", "10001 00100 01010 00100 10010"),
        ("@891892L", "10001 00100 01010 00100 10010"),
        ("W00000012300a4500007000001L", "00000 01230 0-450 00070 00001"),
    ] {
        let more = if name == "G" { ",9,12-30" } else { "" };
        let rule: Rule = format!("R2,C3,S2-5{more},B2,4{more},N{name}").parse().unwrap();
        let (sum, is_gaussian) = (weighed(picture, name.ends_with('L')), name == "G");
        // Across the corner of four tiles.
        let soup = cells_of(&Soup::new(14, 14, 3).with_density(0.3).into());
        let mut universe = start(&Pattern { rule, ..soup.into() }, &Config::default());
        for generation in 0..3 {
            let before = states_of(&universe);
            let next = |cell: Point| {
                let at = |x: i64, y: i64| before.get(&cell.offset(x, y)).copied().unwrap_or(0);
                let (sum, state) = (sum(&at, cell), at(0, 0));
                let is_listed =
                    matches!((state, sum), (0, 2 | 4) | (1, 2..=5)) || (is_gaussian && matches!(sum, 9 | 12..=30));
                (cell, if state < 2 && is_listed { 1 } else { u8::from(state == 1) * 2 })
            };
            let expected: States = Rect::centred(50, 50).points().map(next).filter(|&(_, state)| state != 0).collect();
            universe.step(1).unwrap();
            assert!(states_of(&universe) == expected && !expected.is_empty(), "{rule} at {generation}");
        }
    }
}

#[test]
fn hashlife_runs_many_states_as_the_tiles_do() {
    let rules = [
        "345/2/4",
        "B2/S34/C5H",
        "LifeHistory",
        "LifeSuper",
        "LifeInvestigator",
        "WireWorld",
        "QuadLife",
        "W30",
        "B2o/S2m34H",
        "B0134/S0124V",
        "B02o/S2mH",
    ];
    for rule in rules.map(|rule| rule.parse::<Rule>().unwrap()) {
        let state = |cell: Point, _| match (cell.x * 7 + cell.y * 13).rem_euclid(5) {
            0 => 1 + (cell.x * 3 + cell.y).rem_euclid(i64::from(rule.states()) - 1) as u8,
            _ => 1,
        };
        let soup = cells_of(&Soup::new(40, 40, 2).with_density(0.4).into()).recoloured(state);
        let pattern = Pattern { rule, ..soup.clone().into() };
        let mut both =
            [Engine::Tiles, Engine::HashLife].map(|engine| start(&pattern, &Config::default().with_engine(engine)));
        for generations in [1, 2, 7, 32] {
            for universe in &mut both {
                universe.step(generations).unwrap();
                universe.replace(Rect::centred(9, 70), &soup.within(Rect::centred(9, 9))).unwrap();
                universe.blend(&soup.within(Rect::centred(30, 3)), Blend::Xor).unwrap();
            }
            let [tiles, tree] = &both;
            assert!(
                tree.engine() == Engine::HashLife && states_of(tiles) == states_of(tree),
                "{rule} at {}",
                tree.generation()
            );
            assert_eq!((tiles.population(), tiles.live_population()), (tree.population(), tree.live_population()));
        }
        let [tiles, tree] = both.map(|universe| universe.pattern().with_rule(Rule::default()));
        assert!(
            states_of(&start(&tiles, &Config::default())) == states_of(&start(&tree, &Config::default())),
            "{rule}"
        );
    }
}

#[test]
fn a_newborn_in_coloured_life_takes_after_its_parents() {
    for (rule, parents, child) in
        [("Immigration", "ABB", 2), ("Immigration", "AAA", 1), ("QuadLife", "DAD", 4), ("QuadLife", "ABD", 3)]
    {
        let mut universe =
            start(&crate::testing::pattern(&format!("x = 3, y = 1, rule = {rule}\n{parents}!")), &Config::default());
        let middle = universe.state(Point::new(1, 0));
        universe.step(1).unwrap();
        assert_eq!(
            states_of(&universe).into_values().collect::<Vec<_>>(),
            [child, middle, child],
            "{parents} in {rule}"
        );
    }
}
