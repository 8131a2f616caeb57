//! A picture as cells: dark pixels are alive.

use std::io::{self, Cursor, Read};

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};

use super::builder::Builder;
use super::error::Result;
use super::header::Header;
use super::read_options::PictureOptions;
use crate::engine::error::{afford, invalid};
use crate::engine::{Config, Control, Pattern, Point};

/// So many bytes tell whether a file is a picture.
pub(super) const SIGNATURE_BYTES: u64 = 10;
/// Of the cells, in each direction.
pub(crate) const LONGEST_SIDE: u32 = 16_384;

pub(super) fn format_of(start: &[u8]) -> Option<ImageFormat> {
    Some(match start {
        [0x89, b'P', b'N', b'G', ..] => ImageFormat::Png,
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => ImageFormat::Gif,
        [0xff, 0xd8, 0xff, ..] => ImageFormat::Jpeg,
        // A title can start with these letters too.
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0] => ImageFormat::Bmp,
        _ => return None,
    })
}

fn decode(file: &[u8], format: ImageFormat, most_bytes: u64) -> image::ImageResult<DynamicImage> {
    let (mut reader, mut limits) = (ImageReader::with_format(Cursor::new(file), format), Limits::no_limits());
    limits.max_alloc = Some(most_bytes);
    reader.limits(limits.clone());
    let mut decoder = reader.into_decoder()?;
    limits.reserve(decoder.total_bytes())?;
    // A camera stores a photograph as its sensor lay.
    let (orientation, mut picture) = (decoder.orientation()?, DynamicImage::from_decoder(decoder)?);
    picture.apply_orientation(orientation);
    Ok(picture)
}

pub(super) fn read(
    input: impl Read,
    format: ImageFormat,
    options: PictureOptions,
    mut header: Header,
    config: &Config,
    control: &Control,
) -> Result<Pattern> {
    let mut file = Vec::new();
    input.take(config.max_memory / 2).read_to_end(&mut file)?;
    afford(2 * file.len() as u128 + 2, config.max_memory)?;
    let picture = match decode(&file, format, config.max_memory / 3) {
        Err(image::ImageError::Limits(_)) => {
            return Err(crate::engine::Error::Memory { budget: config.max_memory }.into());
        }
        decoded => {
            decoded.map_err(|error| io::Error::other(format!("the picture is damaged ({error})")))?.into_luma_alpha8()
        }
    };
    let [columns, rows] = [picture.width(), picture.height()].map(|side| u64::from(side).max(1));
    let widest = (columns * u64::from(LONGEST_SIDE) / columns.max(rows)).min(columns);
    let width = options.width.map_or(widest, u64::from).max(1);
    let height = ((rows * width + columns / 2) / columns).max(1);
    if options.width.is_none() && width < columns {
        header.notice(format!("the picture was scaled down to {width}x{height} cells"));
    }
    if width.max(height) > u64::from(LONGEST_SIDE) {
        invalid(format!(
            "a picture can become at most {LONGEST_SIDE} cells a side, and this would be {width}x{height}"
        ))?;
    }
    // The pixels under a cell: at least one.
    let under = |cell: u64, cells: u64, pixels: u64| {
        let first = cell * pixels / cells;
        first as u32..((cell + 1) * pixels / cells).max(first + 1) as u32
    };
    let mut builder = Builder::new(config);
    for y in 0..height {
        control.check()?;
        for x in 0..width {
            let (mut darkness, mut count) = (0, 0);
            for (row, column) in
                under(y, height, rows).flat_map(|row| under(x, width, columns).map(move |column| (row, column)))
            {
                // What is transparent lies on white.
                let [brightness, opacity] =
                    picture.get_pixel_checked(column, row).map_or([0; 2], |pixel| pixel.0.map(u64::from));
                (darkness, count) = (darkness + (255 - brightness) * opacity, count + 255);
            }
            if 255 * count - darkness < u64::from(options.threshold) * count {
                builder.run(Point::new(x as i64, y as i64), 1)?;
            }
        }
    }
    header.description.picture_width = Some(picture.width());
    header.with_cells(builder.finish())
}
