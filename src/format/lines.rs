//! Turns a file, as people save and paste it, into clean lines: undoes gzip, UTF-16, every kind of
//! line ending, and the quote marks and forum tags around a pattern.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::rc::Rc;

use super::error::{FormatError, Result};
use super::gzip;
use crate::engine::error::afford;
use crate::engine::{Config, Control, Error};

/// A longer line comes in pieces, so that memory does not depend on how a file is wrapped.
const LONGEST_PIECE: usize = 1 << 20;
/// Of all comments together. A line that starts like one comes whole, if it is no longer.
const MOST_COMMENT_BYTES: usize = 16 << 20;
/// What a line of a comment or a rule file counts for besides its letters.
pub(super) const BYTES_PER_LINE: usize = 24;
/// Comments and rule files take this many times their size while they are read.
const GROWTH_OF_TEXT: u64 = 8;
/// Past this size, and what its cells account for, a gzip stream may not grow more than `MOST_EXPANSION` times.
pub(super) const FREE_EXPANSION: u64 = 64 << 20;
pub(super) const MOST_EXPANSION: u64 = 200;

pub(super) fn afford_text(bytes: usize, budget: u64) -> std::result::Result<(), Error> {
    afford(bytes as u128 * u128::from(GROWTH_OF_TEXT), budget)
}

pub(super) fn most_text_bytes(budget: u64) -> usize {
    (budget / GROWTH_OF_TEXT).try_into().unwrap_or(usize::MAX)
}

/// `bytes` is the size of all comments up to `line`.
pub(super) fn check_comments(bytes: usize, budget: u64, line: &Line) -> Result<()> {
    afford_text(bytes, budget)?;
    if bytes > MOST_COMMENT_BYTES { Err(line.error("the comments are longer than 16 MiB")) } else { Ok(()) }
}

/// What stood before a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Indent {
    /// With any spaces among them.
    pub tabs: usize,
    pub spaces: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub number: u64,
    pub bytes: Vec<u8>,
    /// Whether this is a later piece of a very long line.
    pub continues: bool,
    pub indent: Indent,
    /// As it stood in the file, if anything has been taken off its ends.
    uncleaned: Option<Box<[u8]>>,
}

impl Line {
    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    /// With its own indent and quote marks. Empty if it has nothing but wrappers.
    pub fn as_prose(&self) -> String {
        let bytes = self.uncleaned.as_deref().filter(|_| !self.bytes.is_empty()).unwrap_or(&self.bytes);
        String::from_utf8_lossy(bytes).trim_end_matches(|c: char| c.is_whitespace() || c.is_control()).into()
    }

    /// Whether a block of code in a forum's post ends here.
    pub fn ends_block(&self) -> bool {
        let whole = self.uncleaned.as_deref().unwrap_or_default().trim_ascii_end().to_ascii_lowercase();
        ["[/code]", "```", "</pre>"].iter().any(|end| whole.ends_with(end.as_bytes()))
    }

    /// What follows the `!` that ends at `end`.
    pub fn after_end_mark(&self, end: usize) -> Self {
        let uncleaned = self.uncleaned.as_deref().and_then(|all| all.splitn(2, |&byte| byte == b'!').nth(1));
        let bytes = self.bytes[end..].trim_ascii().into();
        Self {
            number: self.number,
            bytes,
            uncleaned: uncleaned.map(|rest| rest.trim_ascii().into()),
            ..Self::default()
        }
    }

    /// Another part of the same line.
    pub fn with_text(&self, text: &str) -> Self {
        Self { number: self.number, bytes: text.trim().into(), ..Self::default() }
    }

    pub fn is_comment(&self) -> bool {
        !self.continues && matches!(self.bytes.first(), Some(b'#' | b'!'))
    }

    pub fn error(&self, cause: impl ToString) -> FormatError {
        FormatError::Syntax { line: self.number.max(1), cause: cause.to_string() }
    }

    /// A lack of memory is no fault of this line, or of the file.
    pub fn engine_error(&self, error: Error) -> FormatError {
        if matches!(error, Error::Memory { .. } | Error::Cancelled) { error.into() } else { self.error(error) }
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
    budget: u64,
    /// As much text as the cells that have been read could have taken.
    pub earned_bytes: u64,
    pub control: &'a Control,
}

impl<'a> Lines<'a> {
    pub fn new(input: impl Read + 'a, file_length: Option<u64>, config: &Config, control: &'a Control) -> Result<Self> {
        let file_bytes = Rc::default();
        let (mut input, mut start) = (Counted { input, count: Rc::clone(&file_bytes) }, Vec::new());
        input.by_ref().take(4).read_to_end(&mut start)?;
        let (is_packed, input) = (start.starts_with(&gzip::MAGIC), Cursor::new(start).chain(input));
        let input: Box<dyn Read> = match is_packed {
            true => Box::new(gzip::Members::new(BufReader::new(input))),
            false => Box::new(input),
        };
        let input = super::text::decoded(input);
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
            budget: config.max_memory,
            earned_bytes: 0,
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
        let longest_comment = MOST_COMMENT_BYTES.min(most_text_bytes(self.budget));
        while self.inside_line && line.bytes.len() <= if line.is_comment() { longest_comment } else { LONGEST_PIECE } {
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
        clean(line);
        Ok(true)
    }

    /// Puts some of the next lines into `unread`: enough to tell what they are.
    pub fn look_ahead(&mut self) -> Result<()> {
        const LINES: usize = 200;
        let (mut seen, mut line) = (Vec::new(), Line::default());
        let (mut lines, mut bytes, mut comment_bytes) = (0, 0, 0);
        while lines < LINES && bytes < LONGEST_PIECE {
            match check_comments(comment_bytes, self.budget, &line) {
                Err(error) if lines == 0 => return Err(error),
                Ok(()) if self.next(&mut line)? => {}
                _ => break,
            }
            if line.bytes.is_empty() || line.is_comment() {
                comment_bytes += line.bytes.len() + BYTES_PER_LINE;
            } else {
                (lines, bytes) = (lines + 1, bytes + line.bytes.len());
            }
            if !(seen.is_empty() && line.bytes.is_empty()) {
                seen.push(line.clone());
            }
        }
        seen.into_iter().rev().for_each(|line| self.unread.push_front(line));
        Ok(())
    }

    fn check(&self, line: &Line) -> Result<()> {
        self.control.check()?;
        if let Some(length) = self.file_length {
            self.control.report(self.file_bytes.get() as f64, length as f64);
        }
        if self.text_bytes.saturating_sub(self.earned_bytes)
            > FREE_EXPANSION.max(self.file_bytes.get() * MOST_EXPANSION)
        {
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

fn clean(Line { bytes: line, indent, uncleaned, .. }: &mut Line) {
    (*indent, *uncleaned) = Default::default();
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
    let before = String::from_utf8_lossy(&line[..line.trim_ascii_end().len() - rest.len()]);
    let blanks = before.chars().rev().take_while(|c| c.is_whitespace());
    let spaces = blanks.clone().take_while(|&blank| blank != '\t').count();
    *indent = Indent { tabs: blanks.count() - spaces, spaces };
    // A comment may well end in a quote mark of its own.
    if !matches!(rest.first(), Some(b'#' | b'!')) {
        while let Some(wrapper) =
            WRAPPERS.iter().rev().find(|wrapper| matches(rest.get(rest.len().wrapping_sub(wrapper.len())..), wrapper))
        {
            rest = rest[..rest.len() - wrapper.len()].trim_ascii_end();
        }
    }
    if rest.len() < line.len() {
        let rest = rest.to_vec();
        *uncleaned = Some(std::mem::replace(line, rest).into());
    }
}
