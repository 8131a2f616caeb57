//! Boards as text: our own names, and Golly's suffixes.

use std::fmt;
use std::str::FromStr;

use super::board::{Board, MAX_SIDE};
use super::error::{Error, Result, invalid};
use super::seam::Seam;

fn parse_side(text: &str) -> Result<u32> {
    match text.trim().parse() {
        Ok(side) if side <= MAX_SIDE => Ok(side),
        _ => invalid(format!("'{text}' is not a whole number of cells up to {MAX_SIDE}")),
    }
}

/// Reads `WxH`.
pub(crate) fn parse_size(text: &str) -> Result<(u32, u32)> {
    match text.split_once(['x', 'X', '×']) {
        Some((width, height)) => Ok((parse_side(width)?, parse_side(height)?)),
        None => invalid(format!("'{text}' is not a size: expected WxH, such as 512x512")),
    }
}

/// Such as `30`, `30+5` or `30*+1`.
#[derive(Clone, Copy)]
struct Side {
    cells: u32,
    is_twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        let (cells, shift) = text.split_at(text.rfind(['+', '-']).filter(|&at| at > 0).unwrap_or(text.len()));
        let Ok(shift) = (if shift.is_empty() { Ok(0) } else { shift.parse::<i64>() }) else {
            return invalid(format!("'{shift}' is not a shift by a whole number of cells"));
        };
        let (is_twisted, cells) = (cells.ends_with('*'), parse_side(cells.trim_end_matches('*'))?);
        Ok(Self { cells, is_twisted, shift: shift.checked_rem(cells.into()).unwrap_or(shift) })
    }
}

impl Board {
    /// A board whose sides are both finite.
    pub(crate) fn joined(seam: Seam, width: u32, height: u32) -> Result<Self> {
        match seam {
            _ if width == 0 || height == 0 => {
                invalid("a board with shifted or twisted edges cannot have an infinite side")
            }
            Seam::Sphere if width != height => invalid("a sphere must be as wide as it is high"),
            _ => Ok(Self { seam: Some(seam), ..Self::bounded(width, height) }),
        }
    }

    fn of_kind(kind: char, [width, height]: [Side; 2]) -> Result<Self> {
        let joined = |seam: Seam| Self::joined(seam, width.cells, height.cells);
        match (kind, [width.is_twisted, height.is_twisted], [width.shift, height.shift]) {
            ('P', [false, false], [0, 0]) => Ok(Self::bounded(width.cells, height.cells)),
            ('T', [false, false], [0, 0]) => Ok(Self::torus(width.cells, height.cells)),
            ('T', [false, false], [by, 0] | [0, by]) => joined(Seam::ShiftedTorus { across: width.shift != 0, by }),
            ('K', [true, false], [by, 0]) | ('K', [false, _], [0, by]) => {
                // Any shift is as good as one by 1, and on an odd side as good as none.
                let side = if width.is_twisted { width } else { height };
                joined(Seam::KleinBottle { across: width.is_twisted, is_shifted: by != 0 && side.cells % 2 == 0 })
            }
            ('C', [false, false], [0, 0]) => joined(Seam::CrossSurface),
            ('S', [false, false], [0, 0]) => joined(Seam::Sphere),
            _ => invalid("only one side of a torus can be shifted, and only one of a Klein bottle twisted and shifted"),
        }
    }

    /// Reads what follows the colon in a Golly rule, such as `T30,20`.
    pub(crate) fn from_suffix(suffix: &str) -> Result<Self> {
        let mut letters = suffix.trim().chars();
        let Some(kind) =
            letters.next().map(|letter| letter.to_ascii_uppercase()).filter(|&kind| "TPKCS".contains(kind))
        else {
            return invalid(format!("unknown board :{suffix}: expected T, P, K, C or S, and a size"));
        };
        let size = Some(letters.as_str().trim_end_matches([',', ' '])).filter(|size| !size.is_empty()).unwrap_or("0");
        let (width, height) = size.split_once(',').map_or((size, None), |(width, height)| (width, Some(height)));
        let width = Side::parse(width)?;
        Self::of_kind(kind, [width, height.map_or(Ok(Side { is_twisted: false, shift: 0, ..width }), Side::parse)?])
    }

    /// Golly's letter, our name, and the sides. A twisted one is followed by `twist`.
    fn parts(self, twist: &str) -> (char, &'static str, [String; 2]) {
        let (kind, name, across, mark) = match self.seam {
            None if self.wraps => ('T', "torus", true, String::new()),
            None => ('P', "bounded", true, String::new()),
            Some(Seam::ShiftedTorus { across, by }) => ('T', "torus", across, format!("{by:+}")),
            Some(Seam::KleinBottle { across, is_shifted }) => (
                'K',
                if across { "klein-across" } else { "klein" },
                across,
                format!("{twist}{}", if is_shifted { "+1" } else { "" }),
            ),
            Some(Seam::CrossSurface) => ('C', "cross", true, String::new()),
            Some(Seam::Sphere) => ('S', "sphere", true, String::new()),
        };
        let mut sides = [self.width, self.height].map(|side| side.to_string());
        sides[usize::from(!across)] += &mark;
        (kind, name, sides)
    }

    /// Golly's suffix with its colon, or nothing for the plane.
    pub(crate) fn suffix(self) -> String {
        match self.parts("*") {
            _ if self.is_plane() => String::new(),
            ('S', _, [side, _]) => format!(":S{side}"),
            (kind, _, [width, height]) => format!(":{kind}{width},{height}"),
        }
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_ascii_lowercase();
        let (name, size) = text.split_once(':').unwrap_or((&text, ""));
        let kind = match name {
            "infinite" if size.is_empty() => return Ok(Self::INFINITE),
            "" if !size.is_empty() => return Self::from_suffix(size),
            "bounded" => 'P',
            "torus" | "klein" | "klein-across" | "cross" | "sphere" => name.as_bytes()[0].to_ascii_uppercase().into(),
            _ => {
                return invalid(format!(
                    "unknown board '{text}': expected infinite, torus:WxH, bounded:WxH, klein:WxH, cross:WxH or sphere:WxH"
                ));
            }
        };
        let Some((width, height)) = size.split_once(['x', '×']) else {
            return invalid(format!("'{size}' is not a size: expected WxH, such as 512x512"));
        };
        let width = Side::parse(width)?;
        Self::of_kind(
            kind,
            [Side { is_twisted: width.is_twisted || name == "klein-across", ..width }, Side::parse(height)?],
        )
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, name, [width, height]) = self.parts("");
        if self.is_plane() { out.write_str("infinite") } else { write!(out, "{name}:{width}x{height}") }
    }
}
