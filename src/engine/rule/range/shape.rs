//! Which cells a rule with a range counts, and how much each weighs: Golly's seventeen neighbourhoods.

use crate::engine::geometry::{Point, Rect};
use crate::engine::rule::tiling::Tiling;

const LONGEST_RANGE: u32 = 500;
const LONGEST_GAUSSIAN: u32 = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Moore,
    VonNeumann,
    Circular,
    Euclidean,
    Checkerboard,
    AlignedCheckerboard,
    Cross,
    Saltire,
    Star,
    Hash,
    Hexagonal,
    Asterisk,
    Tripod,
    Triangular,
    Gaussian,
    Custom,
    Weighted,
}

#[rustfmt::skip]
const LETTERS: [(char, Shape); 17] = [
    ('m', Shape::Moore), ('n', Shape::VonNeumann), ('c', Shape::Circular), ('2', Shape::Euclidean),
    ('b', Shape::Checkerboard), ('d', Shape::AlignedCheckerboard), ('+', Shape::Cross), ('x', Shape::Saltire),
    ('*', Shape::Star), ('#', Shape::Hash), ('h', Shape::Hexagonal), ('a', Shape::Asterisk), ('3', Shape::Tripod),
    ('l', Shape::Triangular), ('g', Shape::Gaussian), ('@', Shape::Custom), ('w', Shape::Weighted),
];

pub(crate) struct Neighbours {
    pub shape: Shape,
    /// How far a cell sees. Among triangles, that is twice the range that the rule names.
    pub range: u32,
    pub tiling: Tiling,
    /// Of a custom or weighted shape, in reading order.
    listed: Vec<i32>,
    /// What each state counts for. Empty if only state 1 counts.
    pub state_weights: Vec<u8>,
}

impl Neighbours {
    /// `text` follows the rule's N, in lower case.
    pub(super) fn parse(text: &str, range: u32, states: u16) -> Result<Self, String> {
        let known = LETTERS.into_iter().find_map(|(letter, shape)| Some((shape, text.strip_prefix(letter)?)));
        let is_whole =
            |&(shape, rest): &(Shape, &str)| rest.is_empty() || matches!(shape, Shape::Custom | Shape::Weighted);
        let Some((shape, rest)) = known.filter(is_whole) else {
            let letters = LETTERS.map(|(letter, _)| letter.to_ascii_uppercase().to_string());
            return Err(format!("after N comes one of {}", letters.join(" ")));
        };
        let longest = match shape {
            Shape::Triangular => LONGEST_RANGE / 2,
            Shape::Gaussian => LONGEST_GAUSSIAN,
            _ => LONGEST_RANGE,
        };
        if !(1..=longest).contains(&range) {
            return Err(format!("the range must be from 1 to {longest}"));
        }
        let (digits, tiling) = match (shape, rest.strip_suffix('h'), rest.strip_suffix('l')) {
            (_, Some(digits), _) => (digits, Tiling::Hexagons),
            (_, _, Some(digits)) => (digits, Tiling::TRIANGLES),
            (Shape::Hexagonal | Shape::Asterisk | Shape::Tripod, ..) => (rest, Tiling::Hexagons),
            (Shape::Triangular, ..) => (rest, Tiling::TRIANGLES),
            _ => (rest, Tiling::Squares),
        };
        let cells = (2 * range as usize + 1).pow(2);
        let (listed, state_weights) = match (shape, digits.split_once(',')) {
            (Shape::Custom, _) => (custom(&hexadecimal(digits)?, cells)?, Vec::new()),
            (Shape::Weighted, None) => (weights(&hexadecimal(digits)?, cells)?, Vec::new()),
            (Shape::Weighted, Some((_, of_states))) if of_states.len() != usize::from(states) => {
                return Err(format!("the weights of the states need {states} digits"));
            }
            (Shape::Weighted, Some((digits, of_states))) => {
                (weights(&hexadecimal(digits)?, cells)?, hexadecimal(of_states)?)
            }
            _ => Default::default(),
        };
        Ok(Self {
            shape,
            range: if shape == Shape::Triangular { 2 * range } else { range },
            tiling,
            listed,
            state_weights,
        })
    }

    /// Whether any cell counts for more or less than one.
    pub fn are_weighted(&self) -> bool {
        matches!(self.shape, Shape::Gaussian | Shape::Weighted)
    }

    /// The square that holds them, around the cell (0, 0).
    pub fn square(&self) -> Rect {
        Rect::at(Point::default(), 1, 1).grown(self.range.into())
    }

    /// Of the cell this far from one that does not point up. Only a weighted shape can leave out the cell itself.
    pub fn weight(&self, way: Point) -> i32 {
        let (Point { x, y }, range) = (way, i64::from(self.range));
        let is_inside = match self.shape {
            _ if x.abs().max(y.abs()) > range => false,
            Shape::Custom | Shape::Weighted => {
                return self.listed[((y + range) * (2 * range + 1) + x + range) as usize];
            }
            // The cell itself counts once more, as it does in the other shapes.
            Shape::Gaussian => {
                return ((range + 1 - x.abs()) * (range + 1 - y.abs())) as i32 + i32::from((x, y) == (0, 0));
            }
            _ if (x, y) == (0, 0) => true,
            Shape::Moore => true,
            Shape::VonNeumann => x.abs() + y.abs() <= range,
            Shape::Circular => x * x + y * y <= range * (range + 1),
            Shape::Euclidean => x * x + y * y <= range * range,
            Shape::Checkerboard => (x + y) % 2 != 0,
            Shape::AlignedCheckerboard => (x + y) % 2 == 0,
            Shape::Cross => x == 0 || y == 0,
            Shape::Saltire => x.abs() == y.abs(),
            Shape::Star => x == 0 || y == 0 || x.abs() == y.abs(),
            Shape::Hash => x.abs() == 1 || y.abs() == 1,
            Shape::Hexagonal => (x - y).abs() <= range,
            Shape::Asterisk => x == 0 || y == 0 || x == y,
            Shape::Tripod => (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0),
            Shape::Triangular => 2 * y.abs() <= range && x.abs() <= range - y.max(-1 - y),
        };
        is_inside.into()
    }

    /// What `other` weighs for `cell`. A triangle that points up sees the shape upside down.
    pub fn weight_for(&self, cell: Point, other: Point) -> i32 {
        let down = if self.tiling.points_up(cell) { cell.y - other.y } else { other.y - cell.y };
        self.weight(Point::new(other.x - cell.x, down))
    }

    /// Whether a pattern runs the same after this [turn](Tiling::turned).
    pub(super) fn allow_turn(&self, turn: u8) -> bool {
        let turned = |cell: Point| self.tiling.turned(turn, cell);
        [Point::new(0, 0), Point::new(1, 0)].into_iter().all(|cell| {
            let mut others = self.square().shifted(cell.x, cell.y).points();
            others.all(|other| self.weight_for(cell, other) == self.weight_for(turned(cell), turned(other)))
        })
    }

    /// How far up and down a circle reaches, this many columns to the side.
    pub fn reach_of_circle(&self, column: u32) -> u32 {
        (self.range * (self.range + 1) - column * column).isqrt()
    }
}

fn hexadecimal(text: &str) -> Result<Vec<u8>, String> {
    let digit =
        |c: char| c.to_digit(16).map(|digit| digit as u8).ok_or_else(|| format!("'{c}' is no hexadecimal digit"));
    text.chars().map(digit).collect()
}

/// A bit for each cell but the middle one.
fn custom(digits: &[u8], cells: usize) -> Result<Vec<i32>, String> {
    if digits.len() != cells / 4 {
        return Err(format!("at this range N@ needs {} digits, not {}", cells / 4, digits.len()));
    }
    let mut listed: Vec<i32> =
        digits.iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| i32::from(digit >> bit & 1))).collect();
    listed.insert(cells / 2, 1);
    Ok(listed)
}

/// One or two digits for each cell, whose highest bit is the sign.
fn weights(digits: &[u8], cells: usize) -> Result<Vec<i32>, String> {
    if digits.len() != cells && digits.len() != 2 * cells {
        return Err(format!("at this range NW needs {cells} or {} digits, not {}", 2 * cells, digits.len()));
    }
    let weight = |digits: &[u8]| {
        let size = digits[1..].iter().fold(i32::from(digits[0] & 7), |size, &digit| 16 * size + i32::from(digit));
        if digits[0] < 8 { size } else { -size }
    };
    Ok(digits.chunks(digits.len() / cells).map(weight).collect())
}
