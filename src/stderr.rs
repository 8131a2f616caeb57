//! Messages for the terminal.

use std::fmt::Display;
use std::io::Write;

/// If standard error fails, there is nowhere left to say so.
pub(crate) fn say(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "lifescope: {message:#}");
}
