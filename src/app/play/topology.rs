//! The choice of a board's shape.

use bevy_egui::egui::Ui;

use crate::app::widgets::basics::segments;
use crate::engine::seam::Seam;
use crate::engine::{Board, Error};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Topology {
    #[default]
    Plane,
    Torus,
    Bounded,
    Joined(Seam),
}

impl Topology {
    pub fn of(board: Board) -> Self {
        match board.seam {
            Some(seam) => Self::Joined(seam),
            None if board.wraps => Self::Torus,
            None if board.is_plane() => Self::Plane,
            None => Self::Bounded,
        }
    }

    pub fn board(self, [width, height]: [u32; 2]) -> Result<Board, Error> {
        match self {
            Self::Plane => Ok(Board::INFINITE),
            Self::Torus => Ok(Board::torus(width, height)),
            Self::Bounded => Ok(Board::bounded(width, height)),
            // Its own name is the tidy form of a shift.
            Self::Joined(seam) => Board::joined(seam, width, height)?.to_string().parse(),
        }
    }

    /// Its name, and a word on it.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Plane => ("Infinite plane", "Patterns can grow and fly off in every direction."),
            Self::Torus => ("Torus", "What leaves on one side comes back on the other."),
            Self::Bounded => ("Dead edges", "Nothing lives outside the board."),
            Self::Joined(Seam::ShiftedTorus { .. }) => {
                ("Shifted torus", "What crosses one pair of edges comes back further along.")
            }
            Self::Joined(Seam::KleinBottle { .. }) => {
                ("Klein bottle", "What crosses one pair of edges comes back mirrored.")
            }
            Self::Joined(Seam::CrossSurface) => ("Cross-surface", "What crosses any edge comes back mirrored."),
            Self::Joined(Seam::Sphere) => {
                ("Sphere", "The top edge is joined to the left one, and the bottom to the right.")
            }
        }
    }

    pub fn picker(&mut self, ui: &mut Ui) {
        let klein = Seam::KleinBottle { across: false, is_shifted: false };
        let joined = [klein, Seam::CrossSurface, Seam::Sphere].map(Self::Joined);
        for row in [[Self::Plane, Self::Torus, Self::Bounded], joined] {
            let option = |own: Self| (if own.words() == self.words() { *self } else { own }, own.words().0);
            let options = row.map(option);
            segments(ui, self, &options, ui.available_width());
        }
        ui.weak(self.words().1);
    }
}
