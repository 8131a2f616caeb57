//! Turns the bytes of any file that we read into text.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytes;

use crate::engine::config::IS_WEB_PAGE;

/// As UTF-8, without a byte order mark.
pub(super) fn decoded<'a>(input: impl Read + 'a) -> Box<dyn Read + 'a> {
    // The page reads only links and what it has stored itself.
    if IS_WEB_PAGE { Box::new(input) } else { Box::new(DecodeReaderBytes::new(input)) }
}

/// Up to `most` bytes of it.
pub(crate) fn read_text(input: impl Read, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    decoded(input).take(most).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
