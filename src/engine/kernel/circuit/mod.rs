//! Rules as circuits that work on a whole vector of cells at once.

mod conway;
mod exceptions;
mod isotropic;
mod normal_form;
mod pick;
mod row;
#[cfg(test)]
mod tests;
mod totalistic;

use self::conway::Conway;
use self::exceptions::WithExceptions;
use self::isotropic::Isotropic;
pub(super) use self::row::{Logic, Row, next_of_whole};
use self::totalistic::Totalistic;
use crate::engine::rule::{Neighbourhood, Rule, cell};

/// Beyond this the general isotropic circuit is the quicker.
const DEAREST_EXCEPTIONS: usize = 140;

/// The cheapest circuit for a rule, from even and from odd generations.
#[derive(Clone, Debug)]
pub(super) enum Circuit {
    Conway([Conway; 2]),
    Moore([Totalistic<8>; 2]),
    Hexagonal([Totalistic<6>; 2]),
    VonNeumann([Totalistic<4>; 2]),
    NearlyTotalistic([WithExceptions; 2]),
    Isotropic([Isotropic; 2]),
}

impl Circuit {
    pub fn new(rule: &Rule) -> Self {
        let phases = rule.phases();
        let phases = phases.each_ref();
        let counts_suffice = |cells: usize| {
            rule.lives(cells)
                == rule.lives(rule.some_neighbours((cells & !cell::CENTRE).count_ones()) | cells & cell::CENTRE)
        };
        match rule.neighbourhood {
            _ if phases.iter().all(|phase| phase.is_conway()) => Self::Conway([Conway, Conway]),
            Neighbourhood::Hexagonal => Self::Hexagonal(phases.map(Totalistic::new)),
            Neighbourhood::VonNeumann => Self::VonNeumann(phases.map(Totalistic::new)),
            Neighbourhood::Moore if (0..512).all(counts_suffice) => Self::Moore(phases.map(Totalistic::new)),
            Neighbourhood::Moore => match phases.map(WithExceptions::new) {
                circuits if circuits.iter().all(|circuit| circuit.cost() <= DEAREST_EXCEPTIONS) => {
                    Self::NearlyTotalistic(circuits)
                }
                _ => Self::Isotropic(phases.map(Isotropic::new)),
            },
        }
    }
}
