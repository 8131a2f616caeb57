//! Messages for the terminal.

use std::fmt::Display;
use std::io::Write;

/// If an open standard error fails, there is nowhere left to say so.
pub(crate) fn say(message: impl Display) {
    let text = printable(&format!("{message:#}"));
    // `lifescope-window` has none.
    #[cfg(all(windows, feature = "gui"))]
    if std::os::windows::io::AsRawHandle::as_raw_handle(&std::io::stderr()).is_null() {
        rfd::MessageDialog::new().set_title("Lifescope").set_description(&text).show();
    }
    let _ = writeln!(std::io::stderr(), "lifescope: {text}");
}

/// Messages quote files, and a terminal would obey the control codes in them.
fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { c.escape_default().to_string() } else { c.into() }).collect()
}
