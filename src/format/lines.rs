//! Turns a file, as people save and paste it, into clean lines: undoes gzip, UTF-16, every kind of
//! line ending, and the quote marks and forum tags around a pattern.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::rc::Rc;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::error::{FormatError, Result};
use crate::engine::Control;

/// A longer line comes in pieces, so that memory does not depend on how a file is wrapped.
const LONGEST_PIECE: usize = 1 << 20;
/// Past this size, a gzip stream may not grow more than `MOST_EXPANSION` times.
const FREE_EXPANSION: u64 = 64 << 20;
const MOST_EXPANSION: u64 = 200;

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub number: u64,
    pub bytes: Vec<u8>,
    /// Whether this is a later piece of a very long line.
    pub continues: bool,
}

impl Line {
    /// UTF-8 if it is valid as such, otherwise Latin-1.
    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        str::from_utf8(&self.bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(&self.bytes).0, Into::into)
    }

    pub fn is_comment(&self) -> bool {
        !self.continues && matches!(self.bytes.first(), Some(b'#' | b'!'))
    }

    pub fn error(&self, cause: impl ToString) -> FormatError {
        FormatError::Syntax { line: self.number.max(1), cause: cause.to_string() }
    }

    /// The error for the character that starts at `index`.
    pub fn unexpected(&self, index: usize, expected: &str) -> FormatError {
        let found = String::from_utf8_lossy(&self.bytes[index..]).chars().next().unwrap_or(' ');
        self.error(format!("unexpected {found:?} in {expected}"))
    }
}

struct Counted<R> {
    input: R,
    count: Rc<Cell<u64>>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|&read| self.count.set(self.count.get() + read as u64))
    }
}

/// The first bytes of `input`, and a reader that still yields them.
fn peek<'a>(mut input: impl Read + 'a) -> io::Result<(Vec<u8>, Box<dyn Read + 'a>)> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

pub(super) struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    /// Lines that were looked at and put back.
    pub unread: VecDeque<Line>,
    number: u64,
    after_carriage_return: bool,
    inside_line: bool,
    file_bytes: Rc<Cell<u64>>,
    file_length: Option<u64>,
    text_bytes: u64,
    control: &'a Control,
}

impl<'a> Lines<'a> {
    pub fn new(input: impl Read + 'a, file_length: Option<u64>, control: &'a Control) -> Result<Self> {
        let file_bytes = Rc::default();
        let (mut start, mut input) = peek(Counted { input, count: Rc::clone(&file_bytes) })?;
        if start.starts_with(&[0x1f, 0x8b]) {
            (start, input) = peek(MultiGzDecoder::new(input))?;
        }
        let wide = match start[..] {
            [b'P', b'K', 3, 4] => {
                return Err(Line::default().error("this is a zip archive: unpack it and open a pattern from it"));
            }
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => Some(UTF_16LE),
            [0xfe, 0xff, ..] | [0, 1..=255, ..] => Some(UTF_16BE),
            _ => None,
        };
        if wide.is_some() {
            input = Box::new(DecodeReaderBytesBuilder::new().encoding(wide).build(input));
        }
        let (input, unread) = (BufReader::with_capacity(1 << 16, input), VecDeque::new());
        Ok(Self {
            input,
            unread,
            number: 0,
            after_carriage_return: false,
            inside_line: false,
            file_bytes,
            file_length,
            text_bytes: 0,
            control,
        })
    }

    /// Replaces `line` with the next one. Returns false at the end.
    pub fn next(&mut self, line: &mut Line) -> Result<bool> {
        if let Some(unread) = self.unread.pop_front() {
            *line = unread;
            return Ok(true);
        }
        line.bytes.clear();
        line.continues = self.inside_line;
        self.inside_line = true;
        while self.inside_line && line.bytes.len() < LONGEST_PIECE {
            let is_refill = self.input.buffer().is_empty();
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() && line.bytes.is_empty() {
                return Ok(false);
            }
            let skipped = usize::from(self.after_carriage_return && buffer.first() == Some(&b'\n'));
            let end = memchr::memchr2(b'\n', b'\r', &buffer[skipped..]).map(|end| skipped + end);
            line.bytes.extend_from_slice(&buffer[skipped..end.unwrap_or(buffer.len())]);
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.inside_line = end.is_none() && !buffer.is_empty();
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(used);
            self.text_bytes += used as u64;
            if is_refill {
                self.check(line)?;
            }
        }
        self.number += u64::from(!line.continues);
        line.number = self.number;
        clean(&mut line.bytes);
        Ok(true)
    }

    fn check(&self, line: &Line) -> Result<()> {
        self.control.check()?;
        if let Some(length) = self.file_length {
            self.control.report(self.file_bytes.get() as f64, length as f64);
        }
        if self.text_bytes > FREE_EXPANSION.max(self.file_bytes.get() * MOST_EXPANSION) {
            return Err(line.error(format!(
                "this gzip file expands more than {MOST_EXPANSION} times: unpack it first if it is really a pattern"
            )));
        }
        Ok(())
    }
}

/// What may stand around a pattern without being part of it.
const WRAPPERS: [&str; 20] = [
    "\u{feff}", "\u{a0}", "\u{200b}", "\u{1a}", ">", "\"", "'", "```rle", "```text", "`", "“", "”", "‘", "’", "[code]",
    "[/code]", "[quote]", "[/quote]", "<pre>", "</pre>",
];

fn clean(line: &mut Vec<u8>) {
    let is_plain = |byte: Option<&u8>| byte.is_none_or(|byte| byte.is_ascii_alphanumeric() || b"$!.*".contains(byte));
    if is_plain(line.first()) && is_plain(line.last()) {
        return;
    }
    let mut rest = line.trim_ascii();
    let matches =
        |part: Option<&[u8]>, wrapper: &str| part.is_some_and(|part| part.eq_ignore_ascii_case(wrapper.as_bytes()));
    while let Some(wrapper) = WRAPPERS.iter().find(|wrapper| matches(rest.get(..wrapper.len()), wrapper)) {
        rest = rest[wrapper.len()..].trim_ascii_start();
    }
    // A comment may well end in a quote mark of its own.
    if !matches!(rest.first(), Some(b'#' | b'!')) {
        while let Some(wrapper) =
            WRAPPERS.iter().rev().find(|wrapper| matches(rest.get(rest.len().wrapping_sub(wrapper.len())..), wrapper))
        {
            rest = rest[..rest.len() - wrapper.len()].trim_ascii_end();
        }
    }
    *line = rest.to_vec();
}
