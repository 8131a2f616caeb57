//! Ctrl+C and SIGTERM. SIGHUP is left alone, for the sake of `nohup`.

use signal_hook::consts::{SIGINT, SIGTERM};

/// The exit status of a program that was interrupted.
pub(crate) const INTERRUPTED: u8 = 130;
/// A program that has not ended after so many signals is hanging.
const MOST_SIGNALS: u32 = 4;

/// Has another thread call `handler` for each signal. Where that cannot be set up, a signal ends the program as usual.
pub(crate) fn on_signal(handler: impl Fn() + Send + 'static) {
    let Ok(mut wait) = waiter() else { return };
    std::thread::spawn(move || {
        for _ in 1..MOST_SIGNALS {
            wait();
            handler();
        }
        wait();
        std::process::exit(INTERRUPTED.into())
    });
}

/// A function that returns at the next signal.
#[cfg(unix)]
fn waiter() -> std::io::Result<impl FnMut()> {
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    Ok(move || _ = signals.forever().next())
}

/// A function that returns at the next signal. On Windows, signal-hook can only raise a flag.
#[cfg(not(unix))]
fn waiter() -> std::io::Result<impl FnMut()> {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    let has_come = std::sync::Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, has_come.clone())?;
    }
    Ok(move || {
        while !has_come.swap(false, Relaxed) {
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
    })
}
