//! A flight that rises as far as it must for the eye to follow, after van Wijk and Nuij's "Smooth and
//! efficient zooming and panning" (2003).

use crate::picture::view::View;

/// How readily it rises instead of travelling.
const RHO: f64 = 1.4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Glide {
    to: View,
    /// From the goal to the start, in cells.
    back: [f64; 2],
    /// The path is a part of the curve `sech`, and these are its ends.
    ends: [f64; 2],
    seconds: f64,
    elapsed: f64,
}

impl Glide {
    /// At a `pace` of 1, zooming by a factor of ten takes about three quarters of a second.
    pub fn new(from: View, to: View, pace: f64) -> Self {
        let [start, end] = [from, to].map(|view| view.size[0] / view.pixels_per_cell);
        let back = to.centre.offset_to(from.centre);
        let span = RHO * RHO * back[0].hypot(back[1]).max(1e-3 * start.min(end));
        let place =
            |width: f64, way: f64| -((end * end - start * start + way * span * span) / (2.0 * width * span)).asinh();
        let ends = [place(start, 1.0), place(end, -1.0)];
        Self { to, back, ends, seconds: (0.3 + 0.25 * (ends[1] - ends[0])).min(2.5) / pace, elapsed: 0.0 }
    }

    /// Moves `view` on, and returns whether it has arrived.
    pub fn advance(&mut self, seconds: f64, view: &mut View) -> bool {
        self.elapsed += seconds;
        let (time, [first, last]) = ((self.elapsed / self.seconds).min(1.0), self.ends);
        let at = last - (last - first) * (1.0 - time * time * (3.0 - 2.0 * time));
        // The difference of two `tanh`, in a form that stays exact where both are all but 1.
        let left = |at: f64| (last - at).sinh() / at.cosh();
        view.centre = self.to.centre.moved(self.back.map(|cells| cells * left(at) / left(first)));
        view.pixels_per_cell = self.to.pixels_per_cell * (at.cosh() / last.cosh());
        time == 1.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Point, Rect};

    #[test]
    fn a_glide_starts_where_the_view_is_rises_on_a_long_way_and_arrives_exactly() {
        let view = |x: i64, side: i64| {
            View::fitting(Rect::at(Point::new(x, 0), side, side), [800.0; 2], 64.0, Default::default())
        };
        for (from, to) in
            [(view(0, 40), view(0, 40)), (view(0, 60_000), view(900, 20)), (view(0, 40), view(1 << 30, 40))]
        {
            let (mut glide, mut now, mut widest) = (Glide::new(from, to, 1.0), from, f64::MAX);
            glide.advance(0.0, &mut now);
            assert!(
                from.centre.offset_to(now.centre)[0].abs() < 0.01
                    && (now.pixels_per_cell / from.pixels_per_cell - 1.0).abs() < 1e-6
            );
            while !glide.advance(1.0 / 60.0, &mut now) {
                widest = widest.min(now.pixels_per_cell);
            }
            assert_eq!(now, to);
            assert!(from.centre.offset_to(to.centre)[0].abs() * widest < 1600.0);
        }
    }
}
