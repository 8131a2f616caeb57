//! Ctrl+C and SIGTERM. SIGHUP is left alone, for the sake of `nohup`.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The exit status of a program that was interrupted.
pub(crate) const INTERRUPTED: u8 = 130;
/// A program that has not ended after so many signals is hanging.
const MOST_SIGNALS: u32 = 4;

/// Has another thread call `handler` for each signal. It works only once in a process. Where it
/// does not work, a signal ends the program as usual.
pub(crate) fn on_signal(handler: impl Fn() + Send + Sync + 'static) {
    let count = AtomicU32::new(1);
    let handler = Arc::new(move || {
        if count.fetch_add(1, Relaxed) < MOST_SIGNALS { handler() } else { std::process::exit(INTERRUPTED.into()) }
    });
    #[cfg(unix)]
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM]) {
        let handler = handler.clone();
        std::thread::spawn(move || signals.forever().for_each(|_| handler()));
    }
    let _ = ctrlc::set_handler(move || handler());
}
