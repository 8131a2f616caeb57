//! The kernel, the soup generator and the renderer, each on its own.
#![allow(missing_docs)]

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use lifescope::{Board, Config, Control, Engine, Kernel, Look, Pattern, Rect, Soup, Universe};

fn soup(side: u32, density: f64, rule: &str, config: Config) -> Universe {
    let pattern = Pattern::from(Soup::new(side, side, 1).with_density(density)).with_board(Board::torus(side, side));
    Universe::new(
        &pattern.with_rule(rule.parse().unwrap()),
        &config.with_engine(Engine::Tiles).with_threads(1),
        &Control::new(),
    )
    .unwrap()
}

fn kernel(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("kernel");
    group.throughput(Throughput::Elements(1024 * 1024 * 100));
    for kernel in Kernel::supported() {
        for rule in ["B3/S23", "B36/S23", "B3/S2-i34q"] {
            group.bench_function(format!("{} {rule}", kernel.name()), |bencher| {
                let make = || soup(1024, 0.5, rule, Config::default().with_kernel(kernel));
                bencher.iter_batched_ref(
                    make,
                    |universe| universe.advance(100, &Control::new()),
                    BatchSize::PerIteration,
                );
            });
        }
    }
}

fn generator(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("soup");
    group.throughput(Throughput::Elements(4096 * 4096));
    for density in [0.5, 0.3] {
        group.bench_function(format!("density {density}"), |bencher| {
            bencher.iter(|| soup(4096, density, "Life", Config::default()))
        });
    }
}

fn renderer(criterion: &mut Criterion) {
    let universe = soup(16_384, 0.5, "Life", Config::default());
    for shift in [0, 1, 3, 6] {
        criterion.bench_function(&format!("1920x1080 at 1:{}", 1 << shift), |bencher| {
            bencher.iter(|| {
                universe.render(Rect::centred(1920 << shift, 1080 << shift), [1920, 1080], Look::default()).unwrap()
            })
        });
    }
}

criterion_group!(benches, kernel, generator, renderer);
criterion_main!(benches);
