//! A generation that the board is on its way to.

use super::task::{Task, TaskKind};
use crate::engine::Control;

pub(super) struct Goal {
    pub from: u128,
    pub to: u128,
    /// None for ordinary running, which nobody waits for.
    pub task: Option<Task>,
}

impl Goal {
    /// The task, if the user asked for this generation. Any other goal comes from the pace.
    pub fn journey(&self) -> Option<Task> {
        self.task.filter(|task| task.kind == TaskKind::Travelling)
    }

    /// A control for the rest of the way from `now`.
    pub fn rest(&self, now: u128, control: &Control) -> Control {
        let (done, total) = (now.saturating_sub(self.from), self.to.saturating_sub(self.from));
        control.part(done as f64, self.to.saturating_sub(now) as f64, total.max(1) as f64)
    }
}
