//! Describes what repeats.

use hashbrown::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::cycle::Cycle;
use super::names::title_of;
use super::period_finder::PeriodFinder;
use super::rarity::Rarity;
use super::scope::check_has_objects;
use crate::analysis::name_of;
use crate::engine::error::Result;
use crate::engine::{Board, Cells, Control, Point, Rect, Rule, Universe};
use crate::format::apgcode::{prefix, spelling};

/// A still life, an oscillator or a spaceship.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    pub(crate) apgcode: String,
    /// Without markings.
    pub(crate) rule: Rule,
    pub(crate) period: u32,
    pub(crate) displacement: Point,
    pub(crate) heat: f64,
    pub(crate) volatility: f64,
}

impl Universe {
    /// What the board's cells are as a whole, if on the infinite plane they come back within
    /// `max_period` generations. In a History or Super rule, only the live cells count.
    pub fn identify(&self, max_period: u32, control: &Control) -> Result<Option<Object>> {
        check_has_objects(self.rule(), Board::INFINITE)?;
        // The cells are copied once to start from, and twice to be compared.
        self.afford_a_twin(self.block_count(Rect::WORLD).saturating_mul(3 * u128::from(Cells::BYTES_PER_BLOCK)))?;
        let mut period_finder = PeriodFinder::new(self.rule(), self.generation(), self.config())?;
        // On the plane, triangles may lie the other way up.
        let shift = i64::from(self.rule().tiling_on(self.board()) != self.rule().tiling());
        let cycle =
            period_finder.cycle(&self.copy_live(self.board().rect())?.shifted(shift, 0), max_period, control)?;
        Ok(cycle.map(|cycle| Object::of(&cycle, period_finder.rule())))
    }
}

impl Object {
    /// Catagolue's code for it, such as `xq4_153`.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// Its common name, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        name_of(&self.apgcode, self.rule)
    }

    pub(crate) fn title(&self) -> String {
        title_of(&self.apgcode, self.rule)
    }

    pub(crate) fn rarity(&self) -> Option<Rarity> {
        Rarity::of(&self.apgcode, self.rule)
    }

    /// 1 for a still life.
    pub fn period(&self) -> u32 {
        self.period
    }

    /// How far it moves in one period.
    pub fn displacement(&self) -> Point {
        self.displacement
    }

    /// The mean number of cells that change in a generation.
    pub fn heat(&self) -> f64 {
        self.heat
    }

    /// The share of the cells that are ever alive which do not always stay as they are.
    pub fn volatility(&self) -> f64 {
        self.volatility
    }

    pub(crate) fn of(cycle: &Cycle, rule: Rule) -> Self {
        let Cycle { phases, displacement, .. } = cycle;
        let apgcode = prefix(phases.len() as u32, *displacement, phases[0].len()) + &shortest_spelling(cycle, rule);

        let moved = |(cell, state): (Point, u8)| (cell.offset(displacement.x, displacement.y), state);
        let mut previous: HashMap<Point, u8> = cycle.cells_in(0).map(moved).collect();
        let (mut ever, mut always, mut changes) = (HashSet::new(), previous.clone(), 0);
        for phase in (0..phases.len()).rev() {
            let current: HashMap<Point, u8> = cycle.cells_in(phase).collect();
            changes += current.iter().filter(|&(cell, state)| previous.get(cell) != Some(state)).count();
            changes += previous.keys().filter(|cell| !current.contains_key(*cell)).count();
            ever.extend(current.keys().copied());
            always.retain(|cell, state| current.get(cell) == Some(state));
            previous = current;
        }
        Self {
            rule: rule.without_markings(),
            apgcode,
            period: phases.len() as u32,
            displacement: *displacement,
            heat: changes as f64 / phases.len() as f64,
            volatility: if *displacement == Point::default() {
                1.0 - always.len() as f64 / ever.len() as f64
            } else {
                1.0
            },
        }
    }

    pub(crate) fn moves(&self) -> bool {
        self.displacement != Point::default()
    }

    pub(crate) fn kind(&self) -> &'static str {
        match self.period {
            _ if self.moves() => "spaceship",
            1 => "still life",
            _ => "oscillator",
        }
    }

    /// Such as `c/4 diagonal, south-east`.
    pub(crate) fn velocity(&self) -> Option<String> {
        let Point { x, y } = self.displacement;
        let (far, near, period) = (x.abs().max(y.abs()), x.abs().min(y.abs()), i64::from(self.period));
        let common = (1..=far).rev().find(|divisor| far % divisor == 0 && period % divisor == 0)?;
        let cells = if far == common { String::new() } else { (far / common).to_string() };
        let simple = if period == common { format!("{cells}c") } else { format!("{cells}c/{}", period / common) };
        let speed = match near {
            0 => format!("{simple} orthogonal"),
            _ if near == far => format!("{simple} diagonal"),
            _ => format!("({far},{near})c/{period} oblique"),
        };
        let points =
            [["north", "", "south"][(y.signum() + 1) as usize], ["west", "", "east"][(x.signum() + 1) as usize]];
        Some(format!("{speed}, {}", points.join("-").trim_matches('-')))
    }

    /// Label and value of each fact worth showing.
    pub(crate) fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts = vec![("kind", self.kind().to_owned()), ("period", self.period.to_string())];
        facts.extend(self.velocity().map(|velocity| ("speed", velocity)));
        facts.extend([
            ("heat", format!("{:.2}", self.heat)),
            ("volatility", format!("{:.2}", self.volatility)),
            ("apgcode", self.apgcode.clone()),
        ]);
        facts
    }
}

/// Over all phases and orientations, as on Catagolue.
fn shortest_spelling(cycle: &Cycle, rule: Rule) -> String {
    // Under B0, odd generations are stored inverted, and would run differently if a file began with one.
    let (first, step) = if rule.alternates() { (cycle.parity, 2) } else { (0, 1) };
    let (tiling, turns) = (rule.tiling(), rule.without_markings().turns());
    let ways = (first..cycle.phases.len()).step_by(step).flat_map(|phase| turns.iter().map(move |&turn| (phase, turn)));
    let spellings = ways.map(|(phase, turn)| {
        spelling(cycle.cells_in(phase).map(|(cell, state)| (tiling.turned(turn, cell), state)), rule)
    });
    spellings.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default()
}
