//! Runs a soup on a torus and prints how it thins out: `cargo run --release --no-default-features --example soup`.

use lifescope::{Board, Config, Control, Error, Pattern, Soup, Universe};

fn main() -> Result<(), Error> {
    let soup = Pattern::from(Soup::new(2048, 2048, 1)).with_board(Board::torus(2048, 2048));
    let mut universe = Universe::new(&soup, &Config::default(), &Control::new())?;
    for generation in [0, 10, 100, 1000, 10_000] {
        universe.advance(generation - universe.generation(), &Control::new())?;
        println!("generation {generation:>5}: {} cells", universe.population());
    }
    Ok(())
}
