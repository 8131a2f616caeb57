//! Finds cells and buttons in a picture of the window, in the dark theme's plain colours.

use std::ops::RangeInclusive;

const CELL_GREYS: RangeInclusive<u8> = 201..=255;
/// With its grid lines.
const EMPTY_BOARD_GREYS: RangeInclusive<u8> = 17..=66;
const BUTTON_GREYS: RangeInclusive<u8> = 37..=45;

#[derive(Default)]
pub struct Screenshot {
    pub size: [i32; 2],
    greys: Vec<u8>,
}

/// The bounds of pixels that touch each other.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    left: i32,
    top: i32,
    pub width: i32,
    height: i32,
    pixels: i32,
}

impl Patch {
    pub fn middle(&self) -> [i32; 2] {
        [self.left + self.width / 2, self.top + self.height / 2]
    }

    pub fn contains(&self, [x, y]: [i32; 2]) -> bool {
        (self.left..self.left + self.width).contains(&x) && (self.top..self.top + self.height).contains(&y)
    }

    /// The middle of the cell that is so many from this one. A grid line lies between any two.
    pub fn cell_beside(&self, across: i32, down: i32) -> [i32; 2] {
        let [x, y] = self.middle();
        [x + across * (self.width + 1), y + down * (self.height + 1)]
    }
}

impl Screenshot {
    /// Empty if the window could not be photographed just now.
    pub fn from_png(bytes: &[u8]) -> Self {
        let Ok(mut reader) = png::Decoder::new(std::io::Cursor::new(bytes)).read_info() else { return Self::default() };
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut rgb).unwrap();
        let grey = |pixel: &[u8]| (pixel.iter().map(|&part| u32::from(part)).sum::<u32>() / 3) as u8;
        Self { size: [frame.width as i32, frame.height as i32], greys: rgb.chunks(3).map(grey).collect() }
    }

    /// Row by row.
    pub fn patches(&self, greys: RangeInclusive<u8>) -> Vec<Patch> {
        let [width, height] = self.size;
        let mut is_left: Vec<bool> = self.greys.iter().map(|grey| greys.contains(grey)).collect();
        let mut take = |[x, y]: [i32; 2]| {
            (0..width).contains(&x)
                && (0..height).contains(&y)
                && std::mem::take(&mut is_left[(y * width + x) as usize])
        };
        let mut patches = Vec::new();
        for first in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
            let (mut pending, mut pixels) = (Vec::from_iter(take(first).then_some(first)), 0);
            let ([mut left, top], [mut right, mut bottom]) = (first, first);
            while let Some([x, y]) = pending.pop() {
                (left, right, bottom, pixels) = (left.min(x), right.max(x), bottom.max(y), pixels + 1);
                pending.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter().filter(|&next| take(next)));
            }
            if pixels > 0 {
                patches.push(Patch { left, top, width: right - left + 1, height: bottom - top + 1, pixels });
            }
        }
        patches
    }

    /// Solid squares, which no letter is.
    pub fn cells(&self) -> Vec<Patch> {
        let is_cell = |patch: &Patch| patch.width.min(patch.height) > 8 && patch.pixels == patch.width * patch.height;
        self.patches(CELL_GREYS).into_iter().filter(is_cell).collect()
    }

    pub fn buttons(&self) -> Vec<Patch> {
        let is_button =
            |patch: &Patch| patch.width.min(patch.height) > 12 && 2 * patch.pixels > patch.width * patch.height;
        self.patches(BUTTON_GREYS).into_iter().filter(is_button).collect()
    }

    pub fn has_cells_in_the_middle(&self, count: i32) -> bool {
        self.has_cells_around(self.size.map(|side| side / 2), count)
    }

    /// For a picture of a whole desktop, on which the window may be anywhere.
    pub fn has_cells_in_the_middle_of_the_board(&self, count: i32) -> bool {
        let board = self.patches(EMPTY_BOARD_GREYS).into_iter().max_by_key(|patch| patch.pixels);
        board.is_some_and(|board| self.has_cells_around(board.middle(), count))
    }

    fn has_cells_around(&self, middle: [i32; 2], count: i32) -> bool {
        let cells = self.cells();
        let is_centred = |axis: usize| {
            let mean = cells.iter().map(|cell| cell.middle()[axis]).sum::<i32>() / count;
            (mean - middle[axis]).abs() <= 2
        };
        cells.len() as i32 == count && is_centred(0) && is_centred(1)
    }
}
