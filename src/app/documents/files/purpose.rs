//! What a file is chosen for, and the names that go with that.

use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    #[default]
    Open,
    Save,
    Selection,
    Picture,
    Gif,
    Clip,
    /// Exports it.
    Collection,
    /// Opens a collection.
    Import,
}

/// By its name.
pub(crate) fn is_collection(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

impl Purpose {
    pub fn reads(self) -> bool {
        matches!(self, Self::Open | Self::Import)
    }

    pub fn verb(self) -> &'static str {
        if self.reads() { "Open" } else { "Save" }
    }

    pub(super) fn usual_name(self) -> &'static str {
        match self {
            Self::Clip => "clip",
            Self::Collection => "lifescope-collection",
            _ => "pattern",
        }
    }

    /// The first is added to a name that has none of them.
    pub(super) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Open => &[
                "rle", "cells", "mc", "lif", "life", "mcl", "gz", "zip", "rule", "txt", "png", "gif", "jpg", "jpeg",
                "bmp",
            ],
            Self::Save | Self::Selection => &["rle", "cells", "mc", "gz"],
            Self::Picture => &["png"],
            Self::Gif | Self::Clip => &["gif"],
            Self::Collection | Self::Import => &["json"],
        }
    }

    pub fn completed(self, path: PathBuf) -> PathBuf {
        let has_extension =
            path.extension().is_some_and(|own| self.extensions().iter().any(|known| own.eq_ignore_ascii_case(known)));
        if has_extension || self.reads() { path } else { path.with_added_extension(self.extensions()[0]) }
    }
}
