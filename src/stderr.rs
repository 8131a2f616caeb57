//! Messages for the terminal.

use std::fmt::Display;
use std::io::Write;

/// If an open standard error fails, there is nowhere left to say so.
pub(crate) fn say(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "lifescope: {}", printable(&format!("{message:#}")));
}

/// For when the program is ending, and its window can no longer show it.
pub(crate) fn say_at_exit(message: impl Display) {
    show_without_console(&message);
    say(message);
}

/// `lifescope-window` has no standard error, so it shows a box and waits.
pub(crate) fn show_without_console(_message: &impl Display) {
    #[cfg(all(windows, feature = "gui"))]
    if std::os::windows::io::AsRawHandle::as_raw_handle(&std::io::stderr()).is_null() {
        rfd::MessageDialog::new().set_title("Lifescope").set_description(format!("{_message:#}")).show();
    }
}

/// Messages quote files, and a terminal would obey the control codes in them.
fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { c.escape_default().to_string() } else { c.into() }).collect()
}
