//! How unusual it is for one soup to make an object.

use super::rarity::{Rarity, roughly};
use crate::engine::soup::Fill;
use crate::engine::{Board, Soup, Symmetry};

/// In the ash of a large soup.
const OBJECTS_PER_CELL: f64 = 0.0062;
/// On the plane, a soup leaves as many objects as if it were so many cells wider and higher.
const SPREAD: f64 = 43.0;
/// Soups of these densities all leave about the same ash.
const USUAL_DENSITIES: std::ops::RangeInclusive<f64> = 0.15..=0.6;

/// How many of the object such a soup makes on average. None where the rarities do not tell.
pub(crate) fn expected_count(rarity: Rarity, moves: bool, soup: &Soup, board: Board) -> Option<f64> {
    let (width, height) = (f64::from(soup.width), f64::from(soup.height));
    let density = match soup.fill {
        Fill::Density(density) => density,
        Fill::Exactly(cells) => cells as f64 / (width * height),
    };
    let reached = ((width + SPREAD) * (height + SPREAD)).min(board.rect().area() as f64);
    // Only a spaceship that starts near the rim gets away.
    let area = if moves { reached - width * height } else { reached };
    let is_usual = soup.symmetry == Symmetry::None && USUAL_DENSITIES.contains(&density) && area > 0.0;
    Some(OBJECTS_PER_CELL * area / rarity.one_in()? as f64).filter(|_| is_usual)
}

/// A sentence without its full stop.
pub(crate) fn in_words(expected_count: f64) -> String {
    // The chance of at least one, if they are made independently.
    let chance = -(-expected_count).exp_m1();
    match expected_count {
        1.5.. => format!("A soup of this size makes about {}", roughly(expected_count, 1)),
        0.8.. => "Most soups of this size make one".into(),
        _ => format!("About 1 in {} soups of this size makes one", roughly(1.0 / chance, 1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Control, Pattern, Rule};

    #[test]
    fn the_expected_counts_are_near_those_of_real_soups() {
        for (side, soups) in [(16, 300), (700, 1)] {
            let mut boats = 0;
            for seed in 0..soups {
                let mut universe = Pattern::from(Soup::new(side, side, seed)).start().unwrap();
                universe.step(6000).unwrap();
                let census = universe.census(&Control::new()).unwrap();
                boats +=
                    census.objects().find(|(object, _)| object.name() == Some("boat")).map_or(0, |(_, count)| count);
            }
            let rarity = Rarity::of("xs5_253", Rule::default()).unwrap();
            let expected = expected_count(rarity, false, &Soup::new(side, side, 0), Board::INFINITE).unwrap();
            assert!((0.75..1.35).contains(&(boats as f64 / soups as f64 / expected)), "{side}: {boats} {expected}");
        }
    }

    #[test]
    fn odds_are_put_into_words() {
        let expected = [
            "About 1 in 400 soups of this size makes one",
            "Most soups of this size make one",
            "A soup of this size makes about 30",
        ];
        assert_eq!([0.0026, 1.0, 27.0].map(in_words), expected);
    }
}
