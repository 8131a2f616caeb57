//! The means that a universe may use. None of them changes which cells live.

use std::sync::{Arc, LazyLock, OnceLock};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::{Deserialize, Serialize};

use super::error::{Result, afford};
use super::kernel::Kernel;

/// Whether this is the module that draws the web version. Its workers have the session and open the player's files, so
/// it leaves out the code for those, which keeps the download small.
pub(crate) const IS_WEB_PAGE: bool = cfg!(all(target_family = "wasm", feature = "gui"));

/// Which algorithm advances the pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Engine {
    /// Measures progress and moves the pattern to whichever engine is winning.
    #[default]
    Auto,
    /// Vectorised, threaded tiles: best for chaos. Finite boards, and rules that are not Life-like, always use them.
    Tiles,
    /// HashLife: best for regular patterns and long runs.
    HashLife,
}

impl Engine {
    pub(crate) const ALL: [Self; 3] = [Self::Auto, Self::Tiles, Self::HashLife];

    /// The name that `--engine` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
        }
    }
}

/// Engine, kernel, threads and memory budget. Clones share their threads.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) engine: Engine,
    pub(crate) kernel: Kernel,
    pub(crate) max_memory: u64,
    pub(crate) threads: usize,

    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

impl Default for Config {
    /// The automatic engine, the best kernel, every core and half of the memory that the process may use.
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            kernel: Kernel::best(),
            max_memory: *HALF_OF_MEMORY,
            threads: std::thread::available_parallelism().map_or(1, usize::from),

            pool: Arc::default(),
        }
    }
}

/// A module can address 4 GiB, and gives none of it back.
#[cfg(target_family = "wasm")]
static HALF_OF_MEMORY: LazyLock<u64> = LazyLock::new(|| 1 << 30);

#[cfg(not(target_family = "wasm"))]
static HALF_OF_MEMORY: LazyLock<u64> = LazyLock::new(|| {
    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System, get_current_pid};
    const IF_UNKNOWN: u64 = 4 << 30;
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()));
    let total = |mut system: System| {
        // Slurm and systemd limit a job's own cgroup, which need not be the root.
        let own = get_current_pid().ok().and_then(|pid| {
            system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, ProcessRefreshKind::nothing());
            system.process(pid)?.cgroup_limits()
        });
        own.into_iter()
            .chain(system.cgroup_limits())
            .map(|limits| limits.total_memory)
            .fold(system.total_memory(), u64::min)
    };
    system.map(total).ok().filter(|&total| total != 0).map_or(IF_UNKNOWN, |total| total / 2)
});

impl Config {
    /// Uses this engine on the infinite plane.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Uses this kernel.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Uses at most this many threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), pool: Arc::default(), ..self }
    }

    /// Refuses to hold more than this many bytes of cells.
    #[must_use]
    pub fn with_max_memory(self, bytes: u64) -> Self {
        Self { max_memory: bytes, ..self }
    }

    /// Refuses work that would hold `bytes` in all, boards and their copies together. No command takes
    /// more than twice its budget, and this leaves some of that for what is not counted.
    pub(crate) fn afford_in_all(&self, bytes: u128) -> Result<()> {
        afford(bytes / 7 * 4, self.max_memory)
    }

    /// Started on first use, so small patterns never pay for threads.
    pub(crate) fn pool(&self) -> Option<&ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads).thread_name(|_| "engine".into()).build().ok();
        if self.threads > 1 { self.pool.get_or_init(start).as_ref() } else { None }
    }

    /// Maps in order, on all threads if there are at least `worthwhile` items.
    pub(crate) fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        worthwhile: usize,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        match (items.len() >= worthwhile).then(|| self.pool()).flatten() {
            Some(pool) => pool.install(|| items.into_par_iter().map(&work).collect()),
            None => items.into_iter().map(work).collect(),
        }
    }

    /// The same for a caller that holds a lock. A thread of a rayon pool does the work alone: while it
    /// waited for others, it would take up another job, which might want that lock.
    pub(crate) fn map_under_lock<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        worthwhile: usize,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        self.map(items, if rayon::current_thread_index().is_some() { usize::MAX } else { worthwhile }, work)
    }
}
