//! Plays one of our own GIFs, a frame at a time.

use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::photo::Photo;

pub(crate) struct GifPlayer {
    file: Arc<[u8]>,
    decoder: gif::Decoder<Cursor<Arc<[u8]>>>,
    shown: Photo,
}

impl GifPlayer {
    pub fn new(file: Arc<[u8]>) -> Result<Self> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let decoder = options.read_info(Cursor::new(file.clone()))?;
        let size = [decoder.width(), decoder.height()].map(usize::from);
        Ok(Self { file, decoder, shown: Photo { size, pixels: vec![[0; 3]; size[0] * size[1]] } })
    }

    /// With how long it shows. After the last frame comes the first.
    pub fn next_frame(&mut self) -> Result<(Photo, Duration)> {
        let Some(frame) = self.decoder.read_next_frame()? else {
            *self = Self::new(self.file.clone())?;
            return self.next_frame();
        };
        for (y, row) in (frame.top.into()..).zip(frame.buffer.as_chunks::<4>().0.chunks(frame.width.into())) {
            let start: usize = self.shown.size[0].saturating_mul(y) + usize::from(frame.left);
            for (pixel, &[red, green, blue, opacity]) in self.shown.pixels[start..].iter_mut().zip(row) {
                if opacity > 0 {
                    *pixel = [red, green, blue];
                }
            }
        }
        Ok((self.shown.clone(), Duration::from_millis(10 * u64::from(frame.delay))))
    }
}
