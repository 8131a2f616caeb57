//! A finished picture in full colour, and its PNG.

use std::io::{BufWriter, Cursor, Write};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::carried_link::KEYWORD;
use super::light::Rgb;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Photo {
    /// Its width and height in pixels.
    pub size: [usize; 2],
    /// Row by row.
    #[serde(with = "crate::engine::as_bytes")]
    pub pixels: Vec<Rgb>,
}

impl Photo {
    pub fn write_png(&self, link: Option<&str>, file: impl Write) -> Result<()> {
        let mut encoder = png::Encoder::new(BufWriter::new(file), self.size[0] as u32, self.size[1] as u32);
        encoder.set_color(png::ColorType::Rgb);
        if let Some(link) = link {
            encoder.add_text_chunk(KEYWORD.into(), link.into())?;
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }

    /// Reads what [`Self::write_png`] wrote, if no side is longer than `longest_side`.
    pub fn from_png(file: &[u8], longest_side: usize) -> Result<Self> {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info()?;
        let size = [reader.info().width as usize, reader.info().height as usize];
        let is_rgb = reader.output_color_type() == (png::ColorType::Rgb, png::BitDepth::Eight);
        ensure!(is_rgb && size.iter().all(|&side| side <= longest_side), "it is none of our pictures");
        let mut pixels = vec![[0; 3]; size[0] * size[1]];
        reader.next_frame(pixels.as_flattened_mut())?;
        Ok(Self { size, pixels })
    }
}
