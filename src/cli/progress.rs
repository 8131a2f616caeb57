//! A progress bar on standard error, for work that turns out to be long.

use std::io::IsTerminal;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::Control;
use crate::signals::on_signal;

const SHOW_AFTER: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;

pub(super) fn with_bar<T>(label: &'static str, work: impl FnOnce(&Control) -> T) -> T {
    showing(&Control::new(), label, work)
}

/// Ctrl+C and SIGTERM stop this work, not the program. There can be only one such work in a run.
pub(super) fn until_interrupted<T>(label: &'static str, work: impl FnOnce(&Control) -> T) -> T {
    let control = Control::new();
    let theirs = control.clone();
    on_signal(move || theirs.stop());
    showing(&control, label, work)
}

fn showing<T>(control: &Control, label: &'static str, work: impl FnOnce(&Control) -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work(control);
    }
    std::thread::scope(|scope| {
        let (_working, finished) = channel::<()>();
        scope.spawn(move || {
            let still_working = |time: Duration| finished.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if still_working(SHOW_AFTER) {
                let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {elapsed}")
                    .expect("the template is valid");
                let bar = ProgressBar::new(STEPS).with_style(style).with_message(label);
                while still_working(REFRESH) {
                    bar.set_position((control.progress() * STEPS as f64) as u64);
                }
                bar.finish_and_clear();
            }
        });
        work(control)
    })
}
