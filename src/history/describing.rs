//! A board's name, author and comments. They hold for all its generations, and a change of them can be undone.

use super::{Entry, History};
use crate::engine::pattern::Description;

impl History {
    pub fn description(&self) -> &Description {
        self.last_entry().description.as_deref().unwrap_or(&self.start().description)
    }

    /// A copy of the line's last entry takes its place. A new entry at the present generation would cut off the future.
    pub fn describe(&mut self, description: Description) {
        let (id, now) = (self.next_id(), self.universe.generation());
        let entry = Entry {
            description: Some(description.into()),
            is_drawn: true,
            gesture: None,
            before: now,
            after: now,
            ..self.last_entry().clone()
        };
        self.forget_redo();
        self.entries.insert(id, entry);
        self.line.pop();
        self.line.push(id);
        self.done.push(id);
        self.keep_within_budget();
    }
}
