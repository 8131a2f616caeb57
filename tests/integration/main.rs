//! Tests of the built program. They share one binary, so that it is linked once.

mod cli;
mod golly;
#[cfg(target_os = "linux")]
mod interrupts;
mod layers;
mod library;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(feature = "bevy")]
mod plugins;
mod released;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod screenshot;
mod sharing;
mod trace;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;

use std::path::Path;
use std::process::{Command, Output};

/// Runs the program in `folder`, with no display.
fn lifescope(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifescope"));
    command
        .args(arguments.split(' '))
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap()
}

#[track_caller]
fn stdout(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn json(folder: &Path, arguments: &str) -> serde_json::Value {
    serde_json::from_str(&stdout(lifescope(folder, &format!("{arguments} --json")))).unwrap()
}
