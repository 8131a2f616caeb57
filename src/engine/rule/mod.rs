//! Rules. Most are a table over the 3x3 neighbourhood, with or without further states.

mod catagolue;
mod colours;
pub(crate) mod counting;
mod gradient;
pub(crate) mod hensel;
mod intern;
mod investigator;
mod map;
pub(crate) mod markings;
pub(crate) mod names;
mod neighbourhood;
pub(crate) mod next_state;
pub(crate) mod notation;
pub(crate) mod range;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod tiling;
mod unsupported;

pub(crate) use self::markings::BOUNDARY;
#[cfg(feature = "gui")]
pub(crate) use self::names::NAMED_RULES;
pub(crate) use self::neighbourhood::{Neighbourhood, cell};
use self::range::RangeRule;
use self::table::Table;
pub(crate) use self::tiling::Tiling;
use super::board::Board;
use super::cells::Cells;
use super::error::{Result, invalid};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    /// Two states.
    Plain,
    /// A cell that does not survive goes through so many states in all, and only the first is alive.
    Generations(u16),
    /// Odd states are alive, and the rest is decoration, but for the boundary.
    History,
    Super,
    /// States 0 and 1 follow the table, and the others stay put and act on them.
    Investigator,
    Range(&'static RangeRule),
    Table(&'static Table),
}

/// How cells change. Parses from `B3/S23`, `B2-a/S12`, `345/2/4`, `LifeHistory`, `R5,C0,M1,S34..58,B34..45,NM`,
/// a well-known name, the text of a `.rule` file, and so on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rule {
    /// One bit for each of the 512 neighbourhoods: is the centre alive next?
    table: [u64; 8],
    pub(super) neighbourhood: Neighbourhood,
    pub(super) family: Family,
    /// Whether the table is unchanged by turning and mirroring the grid.
    is_isotropic: bool,
}

impl Default for Rule {
    /// Conway's Life, B3/S23.
    fn default() -> Self {
        static CONWAY: std::sync::LazyLock<Rule> = std::sync::LazyLock::new(|| {
            Rule::from_fn(Neighbourhood::Moore, |cells| {
                cells.count_ones() == 3 || (cells.count_ones() == 4 && cells & cell::CENTRE != 0)
            })
        });
        *CONWAY
    }
}

impl Rule {
    fn from_fn(neighbourhood: Neighbourhood, lives: impl Fn(usize) -> bool) -> Self {
        let word = |word: usize| (0..64).fold(0, |bits, bit| bits | u64::from(lives(word * 64 + bit)) << bit);
        let table = std::array::from_fn(word);
        let rule = Self { table, neighbourhood, family: Family::Plain, is_isotropic: true };
        let is_isotropic = (0..512).all(|cells| rule.lives(cells) == rule.lives(neighbourhood.standard(cells)));
        Self { is_isotropic, ..rule }
    }

    /// A rule of two states with the same neighbours.
    pub(crate) fn on_same_grid(&self, lives: impl Fn(usize) -> bool) -> Self {
        Self::from_fn(self.neighbourhood, lives)
    }

    /// Of a rule of two states without B0: the Generations rule with so many.
    pub(crate) fn fading_through(self, states: u16) -> Self {
        Self { family: Family::Generations(states), ..self }
    }

    /// The same for all neighbourhoods that differ only by a turn or a mirror, or else only in the neighbours' places.
    pub(crate) fn class_of(&self, cells: usize, tells_arrangements: bool) -> usize {
        let neighbours = cells & self.neighbourhood.mask();
        let class =
            if tells_arrangements { self.neighbourhood.standard(neighbours) } else { neighbours.count_ones() as usize };
        2 * class + usize::from(cells & cell::CENTRE != 0)
    }

    /// For a family that needs no 3x3 table.
    fn of_family(family: Family, neighbourhood: Neighbourhood) -> Self {
        Self { table: [0; 8], neighbourhood, family, is_isotropic: false }
    }

    /// One that can hold every state.
    pub(crate) fn with_all_states() -> Self {
        Self { family: Family::Generations(256), ..Self::default() }
    }

    /// The number of states that a cell can be in, from 2 to 256. State 0 is empty.
    pub fn states(&self) -> u16 {
        match self.family {
            Family::Plain => 2,
            Family::Generations(states) => states,
            Family::History => 7,
            Family::Super => 26,
            Family::Investigator => 21,
            Family::Range(rule) => rule.states,
            Family::Table(table) => table.states,
        }
    }

    pub(crate) fn check_state(&self, state: u8) -> Result<()> {
        if u16::from(state) < self.states() { Ok(()) } else { invalid(format!("{self} has no state {state}")) }
    }

    /// How far a cell can see.
    pub(crate) fn range(&self) -> u32 {
        if let Family::Range(rule) = self.family { rule.neighbours.range } else { 1 }
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        self.neighbourhood == Neighbourhood::Hexagonal
    }

    /// On the plane.
    pub(crate) fn tiling(&self) -> Tiling {
        match self.family {
            Family::Range(rule) => rule.neighbours.tiling,
            _ if self.is_hexagonal() => Tiling::Hexagons,
            _ => Tiling::Squares,
        }
    }

    /// As in Golly, the triangle at the top left of a finite board points down.
    pub(crate) fn tiling_on(&self, board: Board) -> Tiling {
        match self.tiling() {
            Tiling::Triangles { .. } => Tiling::Triangles { shift: ((board.width / 2 + board.height / 2) % 2) as u8 },
            tiling => tiling,
        }
    }

    /// The [turns](Tiling::turned) after which every pattern is known to run the same.
    pub(crate) fn turns(&self) -> Vec<u8> {
        match self.family {
            Family::Range(rule) => rule.turns().into(),
            _ if self.is_isotropic => self.tiling().turns().collect(),
            _ => vec![0],
        }
    }

    /// Whether its cells fade through further states before they are dead.
    pub(crate) fn has_dying_cells(&self) -> bool {
        matches!(self.family, Family::Generations(_) | Family::Range(_)) && self.states() > 2
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self.family, Family::Table(_))
    }

    /// Whether it is Life-like, but for any markings.
    pub(crate) fn has_life_like_cells(&self) -> bool {
        self.without_markings().is_life_like()
    }

    /// Whether a cell's next state follows from the 3x3 neighbourhood, by [`Self::next_state`].
    pub(crate) fn has_3x3_neighbourhood(&self) -> bool {
        !matches!(self.family, Family::Range(_))
    }

    /// Whether it has two states, and is a table over the 3x3 neighbourhood that needs no rule file.
    pub(crate) fn is_plain(&self) -> bool {
        self.family == Family::Plain
    }

    /// Whether letters such as the `a` of `B2a` have a meaning in it.
    pub(crate) fn takes_hensel_letters(&self) -> bool {
        self.neighbourhood == Neighbourhood::Moore && !matches!(self.family, Family::Range(_) | Family::Table(_))
    }

    /// Whether it counts within a range, and stores some generations inverted because of B0.
    pub(crate) fn emulates_b0_in_a_range(&self) -> bool {
        matches!(self.family, Family::Range(rule) if rule.is_inverted)
    }

    /// How to read its notation, for a player.
    pub(crate) fn explanation(&self) -> String {
        let states = self.states();
        match self.family {
            Family::Plain if self.to_string().starts_with('B') => {
                "B lists the neighbour counts for birth, S those for survival.".into()
            }
            Family::Plain => "a table of all arrangements of neighbours.".into(),
            Family::Generations(_) => {
                format!("the counts for survival and for birth. A cell fades through {states} states.")
            }
            Family::History | Family::Super => "odd states are alive, and the rest are trails and marks.".into(),
            Family::Investigator => "states 2 to 20 stay where they are, and act on the cells around them.".into(),
            Family::Range(rule) if rule.neighbours.are_weighted() => {
                format!("adds up the weights of the cells within {}.", self.range())
            }
            Family::Range(_) => match self.tiling() {
                Tiling::Squares => format!("counts the live cells within {}.", self.range()),
                Tiling::Hexagons => format!("counts the live hexagons within {}.", self.range()),
                Tiling::Triangles { .. } => "counts the live triangles around each one.".into(),
            },
            Family::Table(_) => format!("a rule table with {states} states."),
        }
    }

    pub(crate) fn has_markings(&self) -> bool {
        matches!(self.family, Family::History | Family::Super)
    }

    /// The rule that the live cells of a rule with markings follow.
    pub(crate) fn without_markings(self) -> Self {
        if self.has_markings() { Self { family: Family::Plain, ..self } } else { self }
    }

    /// The same for its live cells, but able to hold the markings of `other` too, if it can be.
    pub(crate) fn with_markings_of(self, other: &Self) -> Self {
        match (self.family, other.family) {
            (Family::Plain | Family::History, family @ (Family::History | Family::Super)) if !self.lives(0) => {
                Self { family, ..self }
            }
            _ => self,
        }
    }

    /// `cells` without those that are only markings.
    pub(crate) fn live_among(&self, cells: Cells) -> Cells {
        if self.has_markings() { cells.into_odd() } else { cells }
    }

    /// Whether the engines with a bit for each cell can run it.
    pub(crate) fn is_life_like(&self) -> bool {
        let counts_suffice = || {
            let like = |cells: usize| self.some_neighbours((cells & self.neighbourhood.mask()).count_ones());
            (0..512).all(|cells| self.lives(cells) == self.lives(like(cells) | cells & cell::CENTRE))
        };
        self.family == Family::Plain
            && self.is_isotropic
            && (self.neighbourhood == Neighbourhood::Moore || counts_suffice())
    }

    /// Whether empty space comes alive, in a way that inverting cannot hide.
    pub(crate) fn fills_space(&self) -> bool {
        match self.family {
            Family::Range(rule) => rule.fills_space,
            Family::Table(table) => table.next(&[0; 9][..table.inputs.len()]) != 0,
            _ => false,
        }
    }

    /// Whether it has dying cells that would count as alive under another rule.
    pub(crate) fn would_revive_under(&self, to: &Self) -> bool {
        self.has_dying_cells() && (to.states() == 2 || to.has_markings())
    }

    /// What a cell in this rule becomes under another. A dying one does not come alive.
    pub(crate) fn translate(&self, state: u8, to: &Self) -> u8 {
        if state > 1 && self.would_revive_under(to) { 0 } else { self.nearest_state(state, to) }
    }

    /// For the player, when [`Self::translate`] has changed some cells.
    pub(crate) fn what_is_lost_under(&self, to: &Self) -> String {
        if self.would_revive_under(to) {
            format!("{to} has no dying cells, so those of {self} were left out")
        } else if self.has_markings() {
            format!("{to} lacks markings of {self}, so such cells are only alive or dead")
        } else {
            format!(
                "{to} has only {0} states, so cells in higher ones are now in state {1}",
                to.states(),
                to.states() - 1
            )
        }
    }

    /// As in Golly, a state that is too high for the other rule becomes its highest.
    pub(crate) fn nearest_state(&self, state: u8, to: &Self) -> u8 {
        let highest = (to.states() - 1) as u8;
        match state {
            _ if self.has_markings() && (!to.has_markings() || state > highest) => state % 2,
            _ => state.min(highest),
        }
    }

    /// Whether the centre of a neighbourhood (see [`cell`]) is alive in the next generation.
    pub(crate) fn lives(&self, cells: usize) -> bool {
        self.table[cells / 64] >> (cells % 64) & 1 != 0
    }

    pub(crate) fn is_conway(&self) -> bool {
        *self == Self::default()
    }

    /// The rules that are really run from even and from odd generations.
    ///
    /// With B0 the background would come alive, so, as in Golly, generations in which it is alive
    /// are stored inverted. Neither of the returned rules has B0.
    pub(crate) fn phases(&self) -> [Self; 2] {
        let inverting =
            |before: usize, after: bool| Self::from_fn(self.neighbourhood, |cells| self.lives(cells ^ before) != after);
        match (self.lives(0), self.lives(cell::ALL)) {
            (false, _) => [*self; 2],
            (true, true) => [inverting(cell::ALL, true); 2],
            (true, false) => [inverting(0, true), inverting(cell::ALL, false)],
        }
    }

    /// Whether even and odd generations follow different rules.
    pub(crate) fn alternates(&self) -> bool {
        match self.family {
            Family::Range(rule) => rule.phases[0] != rule.phases[1],
            _ => self.lives(0) && !self.lives(cell::ALL),
        }
    }
}
