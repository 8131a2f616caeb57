//! Writes a looping GIF. Each frame holds only the pixels that differ from the frame before.

use std::io::Write;

use anyhow::Result;
use color_quant::NeuQuant;
use hashbrown::HashMap;

use super::carried_link::KEYWORD;
use super::light::Rgb;

/// The index of a pixel that stays as it was.
const UNCHANGED: u8 = 0;
/// A frame with more colours than a GIF can have gets this many. Fewer would band, and more pack worse.
const APPROXIMATE_COLOURS: usize = 127;
/// About how many pixels those colours are chosen from.
const SAMPLES: usize = 12_000;

pub(crate) struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    width: usize,
    /// Empty before the first frame.
    shown: Vec<Rgb>,
}

impl<W: Write> GifWriter<W> {
    pub fn new(file: W, [width, height]: [usize; 2], link: Option<&str>) -> Result<Self> {
        let mut encoder = gif::Encoder::new(file, width.try_into()?, height.try_into()?, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        if let Some(link) = link {
            encoder.write_raw_extension(gif::Extension::Comment.into(), &[format!("{KEYWORD} {link}").as_bytes()])?;
        }
        Ok(Self { encoder, width, shown: Vec::new() })
    }

    /// `delay` is how long it shows, in hundredths of a second.
    pub fn add_frame(&mut self, pixels: Vec<Rgb>, delay: u16) -> Result<()> {
        let [left, top, right, bottom] = self.changed_part(&pixels);
        let places = (top..bottom).flat_map(|y| y * self.width + left..y * self.width + right);
        let changes: Vec<Option<Rgb>> =
            places.map(|place| Some(pixels[place]).filter(|new| self.shown.get(place) != Some(new))).collect();
        let (palette, indices) = exact_colours(&changes).unwrap_or_else(|| approximate_colours(&changes));
        self.encoder.write_frame(&gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED).filter(|_| !self.shown.is_empty()),
            left: left as u16,
            top: top as u16,
            width: (right - left) as u16,
            height: (bottom - top) as u16,
            palette: Some([&[0; 3], palette.as_flattened()].concat()),
            buffer: indices.into(),
            ..Default::default()
        })?;
        self.shown = pixels;
        Ok(())
    }

    /// Its left, top, right and bottom. A frame cannot be empty, so it has at least one pixel.
    fn changed_part(&self, pixels: &[Rgb]) -> [usize; 4] {
        if self.shown.is_empty() {
            return [0, 0, self.width, pixels.len() / self.width];
        }
        let rows = pixels.chunks(self.width).zip(self.shown.chunks(self.width)).enumerate();
        let parts = rows.filter(|(_, (new, old))| new != old).filter_map(|(y, (new, old))| {
            let differences = || new.iter().zip(old).map(|(new, old)| new != old);
            Some([
                differences().position(|differs| differs)?,
                y,
                differences().rposition(|differs| differs)? + 1,
                y + 1,
            ])
        });
        parts
            .reduce(|above, row| [above[0].min(row[0]), above[1], above[2].max(row[2]), row[3]])
            .unwrap_or([0, 0, 1, 1])
    }

    /// As far as it has been written.
    pub fn file(&self) -> &W {
        self.encoder.get_ref()
    }

    pub fn finish(self) -> Result<W> {
        Ok(self.encoder.into_inner()?)
    }
}

/// Asks `index_of` once for each colour. None if that gives up.
fn indexed(changes: &[Option<Rgb>], mut index_of: impl FnMut(Rgb) -> Option<u8>) -> Option<Vec<u8>> {
    let mut known: HashMap<Option<Rgb>, u8> = HashMap::from([(None, UNCHANGED)]);
    let mut indices = Vec::with_capacity(changes.len());
    for run in changes.chunk_by(PartialEq::eq) {
        let index = match known.get(&run[0]) {
            Some(&index) => index,
            None => *known.entry(run[0]).or_insert(index_of(run[0]?)?),
        };
        indices.resize(indices.len() + run.len(), index);
    }
    Some(indices)
}

/// The colours from index 1 on, and each pixel's index. None if there are too many.
fn exact_colours(changes: &[Option<Rgb>]) -> Option<(Vec<Rgb>, Vec<u8>)> {
    let mut palette = Vec::new();
    let indices = indexed(changes, |colour| {
        palette.push(colour);
        u8::try_from(palette.len()).ok()
    })?;
    Some((palette, indices))
}

fn approximate_colours(changes: &[Option<Rgb>]) -> (Vec<Rgb>, Vec<u8>) {
    let opaque = |[red, green, blue]: Rgb| [red, green, blue, u8::MAX];
    let pixels: Vec<[u8; 4]> = changes.iter().flatten().copied().map(opaque).collect();
    let chosen =
        NeuQuant::new((pixels.len() / SAMPLES).clamp(1, 30) as i32, APPROXIMATE_COLOURS, pixels.as_flattened());
    let indices = indexed(changes, |colour| Some(chosen.index_of(&opaque(colour)) as u8 + 1));
    (chosen.color_map_rgb().as_chunks().0.to_vec(), indices.expect("every colour has a nearest one"))
}
