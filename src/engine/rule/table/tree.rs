//! A `@TREE`: each node picks its child by the state of one input, and the lowest ones hold results.

use super::lines::{Line, Parsed, parse_states};

const INPUTS: [[isize; 2]; 9] = [[-1, -1], [1, -1], [-1, 1], [1, 1], [0, -1], [-1, 0], [1, 0], [0, 1], [0, 0]];

pub(super) struct Tree {
    pub states: u16,
    depth: usize,
    /// Node after node. A child is where its own children begin.
    children: Vec<u32>,
}

impl Tree {
    pub fn parse(lines: &[Line<'_>]) -> Parsed<Self> {
        let (mut tree, mut levels) = (Self { states: 0, depth: 0, children: Vec::new() }, Vec::new());
        for &(number, line) in lines {
            tree.read(line, &mut levels).map_err(|cause| (Some(number), cause))?;
        }
        match levels.last() {
            Some(&level) if level == tree.depth => Ok(tree),
            _ => Err((None, "has a tree without a root".into())),
        }
    }

    fn read(&mut self, line: &str, levels: &mut Vec<usize>) -> Result<(), String> {
        match line.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
            Some(_) if !levels.is_empty() => return Err("the settings must come before the nodes".into()),
            Some(("num_states", value)) => self.states = parse_states(value)?,
            Some(("num_neighbors", value @ ("4" | "8"))) => self.depth = if value == "4" { 5 } else { 9 },
            Some(("num_nodes", _)) => {}
            Some(_) => return Err("expected num_states, num_nodes, or num_neighbors of 4 or 8".into()),
            None => {
                let states = usize::from(self.states);
                let numbers: Option<Vec<usize>> = line.split_whitespace().map(|word| word.parse().ok()).collect();
                let numbers = numbers.filter(|numbers| states > 0 && numbers.len() == states + 1);
                let numbers = numbers.ok_or("expected a level, and a number for each state")?;
                let level = numbers[0];
                for &child in &numbers[1..] {
                    self.children.push(match level {
                        1 if child < states => child,
                        2.. if levels.get(child) == Some(&(level - 1)) => child * states,
                        _ => return Err(format!("{child} cannot be under a node of level {level}")),
                    } as u32);
                }
                levels.push(level);
            }
        }
        Ok(())
    }

    pub fn inputs(&self) -> Vec<[isize; 2]> {
        INPUTS[9 - self.depth..].into()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.children[..])
    }

    pub fn next(&self, cells: &[u8]) -> u8 {
        let root = self.children.len() - usize::from(self.states);
        cells.iter().fold(root, |node, &state| self.children[node + usize::from(state)] as usize) as u8
    }
}
