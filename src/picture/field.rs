//! A number for each square of a grid, at one level of a pyramid.

#[derive(Clone)]
pub(super) struct Field {
    pub width: usize,
    pub values: Vec<f32>,
}

impl Field {
    /// The mean of `value` over each 2x2 of `items`. Both sides must be even.
    pub fn of_halved<T: Copy>(items: &[T], width: usize, value: impl Fn(T) -> f32) -> Self {
        let mut values = Vec::with_capacity(items.len() / 4);
        for (upper, lower) in items.chunks_exact(2 * width).map(|rows| rows.split_at(width)) {
            let squares = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
            values.extend(squares.map(|(&[a, b], &[c, d])| (value(a) + value(b) + value(c) + value(d)) / 4.0));
        }
        Self { width: width / 2, values }
    }

    pub fn halved(&self) -> Self {
        Self::of_halved(&self.values, self.width, |value| value)
    }

    /// This one, and `count - 1` halvings.
    pub fn pyramid(self, count: usize) -> Vec<Self> {
        (1..count).fold(vec![self], |mut levels, level| {
            levels.push(levels[level - 1].halved());
            levels
        })
    }

    fn height(&self) -> usize {
        self.values.len() / self.width
    }

    /// Past the edges, the outermost row repeats.
    fn row(&self, y: isize) -> &[f32] {
        &self.values[y.clamp(0, self.height() as isize - 1) as usize * self.width..][..self.width]
    }

    /// Writes row `y` of the field at twice the size, interpolated.
    pub fn doubled_row(&self, y: usize, out: &mut [f32]) {
        let y = y as isize;
        let (near, far) = (self.row(y / 2), self.row(y / 2 + y % 2 * 2 - 1));
        let at = |near: f32, far: f32| 0.75 * near + 0.25 * far;
        (out[0], out[2 * self.width - 1]) = (at(near[0], far[0]), at(near[self.width - 1], far[self.width - 1]));
        let (lefts, rights) = (near.iter().zip(far), near[1..].iter().zip(&far[1..]));
        for (pair, (left, right)) in out[1..].as_chunks_mut().0.iter_mut().zip(lefts.zip(rights)) {
            let (left, right) = (at(*left.0, *left.1), at(*right.0, *right.1));
            *pair = [at(left, right), at(right, left)];
        }
    }

    pub fn doubled(&self) -> Self {
        let (width, mut values) = (2 * self.width, vec![0.0; 4 * self.values.len()]);
        values.chunks_exact_mut(width).enumerate().for_each(|(y, row)| self.doubled_row(y, row));
        Self { width, values }
    }

    /// Over each 3x3: a square keeps `own` of its value along each axis, and its neighbours get the rest.
    pub fn blurred(&self, own: f32) -> Self {
        let smear = |a: f32, b: f32, c: f32| b * own + (a + c) * (1.0 - own) / 2.0;
        let (mut values, mut sums) = (Vec::with_capacity(self.values.len()), vec![0.0; self.width + 2]);
        for y in 0..self.height() as isize {
            let columns = self.row(y - 1).iter().zip(self.row(y)).zip(self.row(y + 1));
            sums[1..].iter_mut().zip(columns).for_each(|(sum, ((&a, &b), &c))| *sum = smear(a, b, c));
            (sums[0], sums[self.width + 1]) = (sums[1], sums[self.width]);
            values.extend(sums.array_windows().map(|&[a, b, c]| smear(a, b, c)));
        }
        Self { width: self.width, values }
    }

    /// A place is counted from the middle of the first square.
    pub fn contains(&self, [x, y]: [f32; 2]) -> bool {
        (-0.5..self.width as f32 - 0.5).contains(&x) && (-0.5..self.height() as f32 - 0.5).contains(&y)
    }

    /// Interpolated, at a place that it contains.
    pub fn between_squares(&self, [x, y]: [f32; 2]) -> f32 {
        let (x, y) = (x.max(0.0), y.max(0.0));
        let (left, top) = (x as usize, y as isize);
        let along = |row: &[f32]| row[left] + (row[(left + 1).min(self.width - 1)] - row[left]) * (x - left as f32);
        let [upper, lower] = [top, top + 1].map(|y| along(self.row(y)));
        upper + (lower - upper) * (y - top as f32)
    }

    pub fn map(mut self, change: impl Fn(f32) -> f32) -> Self {
        self.values.iter_mut().for_each(|value| *value = change(*value));
        self
    }

    /// Combines each value with that of a field of the same size.
    pub fn with(mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        self.values.iter_mut().zip(&other.values).for_each(|(value, &other)| *value = combine(*value, other));
        self
    }

    /// The mean of the values, each weighted by itself. Empty space does not change that.
    pub fn usual(&self) -> f32 {
        self.clone().map(|value| value * value).mean() / self.mean().max(f32::MIN_POSITIVE)
    }

    pub fn mean(&self) -> f32 {
        let sums = self.values.chunks(self.width).map(|row| f64::from(row.iter().sum::<f32>()));
        (sums.sum::<f64>() / self.values.len() as f64) as f32
    }
}
