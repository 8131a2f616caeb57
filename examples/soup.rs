//! Runs a soup on a torus and prints how it thins out: `cargo run --release --no-default-features --example soup`.

use lifescope::{Board, Error, Pattern, Soup};

fn main() -> Result<(), Error> {
    let soup = Pattern::from(Soup::new(2048, 2048, 1)).with_board(Board::torus(2048, 2048));
    let mut universe = soup.start()?;
    for generation in [0, 10, 100, 1000, 10_000] {
        universe.step(generation - universe.generation())?;
        println!("generation {generation:>5}: {} cells", universe.population());
    }
    Ok(())
}
