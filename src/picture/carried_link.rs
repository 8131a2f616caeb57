//! The link that a picture carries: in a PNG's text chunk, or in a GIF's comment. This is a stored format.

use std::io::Cursor;

use anyhow::{Result, ensure};
use gif::streaming_decoder::{Block, Decoded, OutputBuffer, StreamingDecoder};

/// The keyword of the text chunk. The comment starts with it and a space.
pub(super) const KEYWORD: &str = "Lifescope";
/// So many bytes tell whether a file is a picture.
pub(crate) const SIGNATURE_BYTES: u64 = 6;
const PNG: &[u8] = b"\x89PNG\r\n";
const GIFS: [&[u8]; 2] = [b"GIF87a", b"GIF89a"];

pub(crate) fn is_picture(file: &[u8]) -> bool {
    file.starts_with(PNG) || GIFS.iter().any(|signature| file.starts_with(signature))
}

/// None if it carries none. No pixel is decoded, and no more than `longest` bytes are unpacked.
pub(crate) fn read(picture: &[u8], longest: usize) -> Result<Option<String>> {
    if picture.starts_with(PNG) { in_png(picture, longest) } else { in_gif(picture) }
}

/// Other programs pack the text, make it UTF-8, or move it behind the pixels.
fn in_png(picture: &[u8], longest: usize) -> Result<Option<String>> {
    let mut reader = png::Decoder::new(Cursor::new(picture)).read_info()?;
    reader.finish()?;
    let info = reader.info();
    if let Some(mut chunk) = info.compressed_latin1_text.iter().find(|chunk| chunk.keyword == KEYWORD).cloned() {
        chunk.decompress_text_with_limit(longest)?;
        return Ok(Some(chunk.get_text()?));
    }
    if let Some(mut chunk) = info.utf8_text.iter().find(|chunk| chunk.keyword == KEYWORD).cloned() {
        chunk.decompress_text_with_limit(longest)?;
        return Ok(Some(chunk.get_text()?));
    }
    Ok(info.uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == KEYWORD).map(|chunk| chunk.text.clone()))
}

fn in_gif(mut picture: &[u8]) -> Result<Option<String>> {
    let (mut decoder, mut comment) = (StreamingDecoder::new(), Vec::new());
    loop {
        ensure!(!picture.is_empty(), "it has been cut short");
        let (used, decoded) = decoder.update(picture, &mut OutputBuffer::None)?;
        picture = &picture[used..];
        match decoded {
            Decoded::SubBlock { ext, is_last } if ext == gif::Extension::Comment.into() => {
                comment.extend_from_slice(decoder.last_ext_sub_block());
                if is_last
                    && let Some(link) = String::from_utf8_lossy(&std::mem::take(&mut comment)).strip_prefix(KEYWORD)
                {
                    return Ok(Some(link.trim().into()));
                }
            }
            Decoded::BlockStart(Block::Trailer) => return Ok(None),
            _ => {}
        }
    }
}
