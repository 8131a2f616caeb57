//! The command line. Results go to standard output, progress and errors to standard error.

mod census;
mod choice;
mod clip;
mod identify;
mod output;
#[cfg(feature = "gui")]
pub(crate) mod play;
mod pointing;
mod progress;
mod render;
mod ripples;
mod run;
mod source;
mod trace;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::output::{Interrupted, Usage};
use crate::format::advice::with_advice;
use crate::signals::INTERRUPTED;
use crate::stderr;

/// A fast, exact Game of Life explorer. Without a command, opens the window.
#[derive(Parser)]
#[command(name = "lifescope", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "LIFESCOPE_KERNEL=avx512|avx2|neon|portable forces a kernel.")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[cfg(feature = "gui")]
    #[command(flatten)]
    play: play::Play,
}

#[derive(Subcommand)]
enum Command {
    /// Advance a pattern without a window, and report or save the result
    Run(run::Run),
    /// Draw a pattern as a PNG, an animated GIF or a clip with a caption
    Render(render::Render),
    /// Find a pattern's period, speed, name and apgcode
    Identify(identify::Identify),
    /// Count the objects that a pattern, or many soups, settle into
    Census(census::TakeCensus),
    /// Find when an object formed, and a small pattern that makes it
    Trace(trace::Trace),
    /// Toggle a cell, and tell how long that burns and what it makes and destroys
    Ripples(ripples::Ripples),
    /// Print shell completions
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

/// Runs the `lifescope` program.
pub fn main() -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| {
        stderr::show_without_console(&error);
        error.exit()
    });
    let outcome = match arguments.command {
        Some(Command::Run(command)) => command.run(),
        Some(Command::Render(command)) => command.run(),
        Some(Command::Identify(command)) => command.run(),
        Some(Command::Census(command)) => command.run(),
        Some(Command::Trace(command)) => command.run(),
        Some(Command::Ripples(command)) => command.run(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "lifescope", &mut script);
            io::stdout().write_all(&script).map_err(Into::into)
        }
        #[cfg(feature = "gui")]
        None => arguments.play.run(),
        #[cfg(not(feature = "gui"))]
        None => Err(Usage("this build has no window: give a command, such as `lifescope run`".into()).into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            stderr::say_at_exit(with_advice(&error));
            ExitCode::from(match error {
                _ if error.is::<Usage>() => 2,
                _ if error.is::<Interrupted>() => INTERRUPTED,
                _ => 1,
            })
        }
    }
}

/// A reader such as `head` that has seen enough is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let io = match error.downcast_ref() {
        Some(crate::FormatError::Io(io)) => Some(io),
        _ => error.downcast_ref::<io::Error>(),
    };
    io.is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe)
}
