//! The `lifescope` program for a double click on Windows, where it opens no console beside its window.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    lifescope::main()
}
