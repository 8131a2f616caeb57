//! Messages for the terminal.

use std::fmt::Display;
use std::io::Write;

/// If standard error fails, there is nowhere left to say so.
pub(crate) fn say(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "lifescope: {}", printable(&format!("{message:#}")));
}

/// Messages quote files, and a terminal would obey the control codes in them.
fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { c.escape_default().to_string() } else { c.into() }).collect()
}
