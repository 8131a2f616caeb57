//! How jobs and their outputs travel between a page and its workers.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::browse::Summarise;
use super::count::TakeCount;
use super::explosive::FindExplosive;
use super::files::FileAccess;
use super::import::ReadCollection;
use super::job::Job;
use super::open::Open;
use super::save::Save;
use super::search::{Locate, SearchSoups};
use super::trace::Tracing;
use super::write::WriteBytes;
use crate::clips::Clip;
use crate::engine::{Config, Control};

/// A job that a worker knows.
pub(crate) trait Portable: Job {
    fn into_any(self) -> AnyJob;
    /// None for the output of another kind of job.
    fn output_in(any: AnyOutput) -> Option<Self::Output>;
}

macro_rules! portable {
    ($($name:ident),*) => {
        #[derive(Serialize, Deserialize)]
        #[allow(clippy::large_enum_variant, reason = "there are few")]
        pub(crate) enum AnyJob { $($name($name)),* }

        #[derive(Serialize, Deserialize)]
        pub(crate) enum AnyOutput { $($name(<$name as Job>::Output)),* }

        impl AnyJob {
            pub fn run(self, files: &dyn FileAccess, config: &Config, control: &Control) -> Result<AnyOutput> {
                match self { $(Self::$name(job) => job.run(files, config, control).map(AnyOutput::$name)),* }
            }
        }

        $(impl Portable for $name {
            fn into_any(self) -> AnyJob {
                AnyJob::$name(self)
            }

            fn output_in(any: AnyOutput) -> Option<Self::Output> {
                if let AnyOutput::$name(output) = any { Some(output) } else { None }
            }
        })*
    };
}

portable!(
    Open,
    Save,
    TakeCount,
    Tracing,
    FindExplosive,
    SearchSoups,
    Locate,
    WriteBytes,
    ReadCollection,
    Clip,
    Summarise
);

/// From a worker that runs a job.
#[derive(Serialize, Deserialize)]
pub(crate) enum Report {
    Progress(f64),
    Done(Result<AnyOutput, String>),
}
