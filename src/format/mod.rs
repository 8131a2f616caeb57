//! Pattern files: RLE, plaintext, Life 1.05 and 1.06, dblife, MCell, macrocell, apgcodes, zip archives and pictures.

pub(crate) mod advice;
mod any_text;
pub(crate) mod apgcode;
mod archive;
mod atomic;
mod builder;
mod dblife;
mod detect;
mod error;
mod finish;
mod grid;
mod gzip;
mod header;
mod leading_tables;
mod lines;
mod macrocell;
mod mcell;
mod mcell_games;
pub(crate) mod options;
pub(crate) mod picture;
mod plaintext;
pub(crate) mod read_options;
mod rle;
mod rows;
mod rule_files;
pub(crate) mod rule_text;
pub(crate) mod text;

#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::Path;
use std::str::FromStr;

use flate2::Compression;
use flate2::write::GzEncoder;

pub(crate) use self::atomic::write_atomically;
pub use self::error::FormatError;
use self::error::Result;
pub use self::read_options::ReadOptions;
#[cfg(all(feature = "gui", not(target_family = "wasm")))]
pub(crate) use self::rule_files::GOLLY_FOLDERS;
use crate::engine::config::IS_WEB_PAGE;
use crate::engine::{self, Config, Control, Pattern};

/// The formats that can be written. Each keeps position, generation, rule, board, name and comments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Golly's extended RLE, `.rle`.
    Rle,
    /// Rows of `.` and `O`, `.cells`.
    Plaintext,
    /// Golly's quadtree format, `.mc`.
    Macrocell,
}

impl Format {
    /// The format that a file name asks for, and whether it is gzipped.
    pub(crate) fn of_path(path: &Path) -> Result<(Self, bool)> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let plain = name.strip_suffix(".gz");
        let format = match plain.unwrap_or(&name).rsplit_once('.') {
            Some((_, "rle")) => Self::Rle,
            Some((_, "cells")) => Self::Plaintext,
            Some((_, "mc")) => Self::Macrocell,
            _ => {
                return Err(engine::Error::Invalid(
                    "the name must end in .rle, .cells or .mc, with or without .gz".into(),
                )
                .into());
            }
        };
        Ok((format, plain.is_some()))
    }
}

impl ReadOptions {
    /// Like [`Pattern::read`].
    pub fn read(&self, input: impl Read, config: &Config, control: &Control) -> Result<Pattern> {
        self.read_with_length(input, None, config, control)
    }

    /// Like [`Pattern::open`].
    pub fn open(&self, path: &Path, config: &Config, control: &Control) -> Result<Pattern> {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        self.clone().beside(path).read_with_length(file, Some(length), config, control)
    }

    /// A `length` lets progress be reported.
    pub(crate) fn read_with_length(
        &self,
        mut input: impl Read,
        length: Option<u64>,
        config: &Config,
        control: &Control,
    ) -> Result<Pattern> {
        let mut start = Vec::new();
        input.by_ref().take(picture::SIGNATURE_BYTES).read_to_end(&mut start)?;
        let input = start.as_slice().chain(input);
        if !IS_WEB_PAGE && start.starts_with(archive::MAGIC) {
            return archive::read(input, length, self, config, control);
        } else if !IS_WEB_PAGE && let Some(format) = picture::format_of(&start) {
            return picture::read(
                input,
                format,
                self.picture,
                header::Header::new(config.clone(), self),
                config,
                control,
            );
        }
        any_text::read(
            lines::Lines::new(input, length, config, control)?,
            header::Header::new(config.clone(), self),
            config,
        )
    }
}

impl Pattern {
    /// Reads any supported format, gzipped or not, recognised by its content.
    pub fn read(input: impl Read, config: &Config, control: &Control) -> Result<Self> {
        ReadOptions::default().read(input, config, control)
    }

    /// Reads a file like [`Self::read`], and reports progress. Its rule table may be beside it.
    pub fn open(path: &Path, config: &Config, control: &Control) -> Result<Self> {
        ReadOptions::default().open(path, config, control)
    }

    /// Like [`Self::open`], with the default [`Config`] and nothing to stop it.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        Self::open(path.as_ref(), &Config::default(), &Control::new())
    }

    /// Like [`Self::save`], with the default [`Config`] and nothing to stop it.
    pub fn to_file(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save(path.as_ref(), &Config::default(), &Control::new())
    }

    /// Unless it has a name of its own.
    pub(crate) fn named_after(mut self, path: &Path) -> Self {
        self.description.name.get_or_insert_with(|| path.file_name().unwrap_or_default().to_string_lossy().into());
        self
    }

    /// Writes the pattern in a format.
    pub fn write(&self, format: Format, output: impl Write, config: &Config, control: &Control) -> Result<()> {
        let mut output = BufWriter::with_capacity(1 << 16, output);
        match format {
            Format::Rle => rle::writer::write(self, &*self.cells(config, control)?, &mut output, control)?,
            Format::Plaintext => plaintext::write(self, &*self.cells(config, control)?, &mut output, control)?,
            Format::Macrocell => macrocell::writer::write(self, &mut output, config, control)?,
        }
        Ok(output.flush()?)
    }

    /// Writes a file in the format of its extension. An older file is replaced only on success, and a
    /// read-only one not at all.
    pub fn save(&self, path: &Path, config: &Config, control: &Control) -> Result<()> {
        let kind = Format::of_path(path)?;
        write_atomically(path, |file| self.write_file(kind, file, config, control))
    }

    /// In a format, and gzipped or not.
    pub(crate) fn write_file(
        &self,
        (format, gzipped): (Format, bool),
        output: impl Write,
        config: &Config,
        control: &Control,
    ) -> Result<()> {
        if !gzipped {
            return self.write(format, output, config, control);
        }
        let mut encoder = GzEncoder::new(output, Compression::fast());
        self.write(format, &mut encoder, config, control)?;
        Ok(encoder.try_finish()?)
    }
}

impl FromStr for Pattern {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text.as_bytes(), &Config::default(), &Control::new())
    }
}
