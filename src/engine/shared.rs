//! Cells on their way to another thread or process. None of this is a stored format.

use std::ops::Deref;
use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::Bytes;

use super::block::Block;
use super::cells::{Blend, Cells};
use super::geometry::Point;
use super::hashlife::{Id, Leaf, Tree};
use super::pattern::Pattern;
use super::rule::Rule;

/// A pattern that is cheap to clone. It can be serialised, which the public type does not promise.
#[derive(Clone, Debug, Default)]
pub(crate) struct SharedPattern(Arc<Pattern>);

impl SharedPattern {
    /// It is copied only if somebody else has it too.
    pub fn into_pattern(self) -> Pattern {
        Arc::unwrap_or_clone(self.0)
    }
}

impl From<Pattern> for SharedPattern {
    fn from(pattern: Pattern) -> Self {
        Self(Arc::new(pattern))
    }
}

impl Deref for SharedPattern {
    type Target = Pattern;

    fn deref(&self) -> &Pattern {
        &self.0
    }
}

impl Serialize for SharedPattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Pattern { content, rule, board, generation, description, loose_frame } = &**self;
        (content, rule, board, generation, description, loose_frame).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SharedPattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (content, rule, board, generation, description, loose_frame) = Deserialize::deserialize(deserializer)?;
        Ok(Pattern { content, rule, board, generation, description, loose_frame }.into())
    }
}

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fn blocks(plane: &Cells) -> Vec<(Point, &Bytes)> {
            plane.blocks().map(|(corner, rows)| (corner, Bytes::new(bytemuck::cast_slice(rows)))).collect()
        }
        (self.origin(), self.planes().iter().map(blocks).collect::<Vec<_>>()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (origin, planes): (Point, Vec<Vec<(Point, &[u8])>>) = Deserialize::deserialize(deserializer)?;
        let plane = |blocks: Vec<(Point, &[u8])>| {
            let mut cells = Self::aligned_with(origin);
            for (corner, rows) in blocks {
                let rows: Block = bytemuck::try_pod_read_unaligned(rows).map_err(D::Error::custom)?;
                cells.blend_block(corner, &rows, Blend::Or);
            }
            Ok(cells)
        };
        planes.into_iter().map(plane).collect::<Result<_, _>>().map(Self::from_planes)
    }
}

impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.in_order_of_id(), self.root, self.level, self.has_states).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ((leaves, nodes), root, level, has_states): ((Vec<Leaf>, Vec<[Id; 4]>), _, _, _) =
            Deserialize::deserialize(deserializer)?;
        // No two squares are alike, so each gets its old id again.
        let mut tree = Self::empty(has_states);
        leaves.into_iter().for_each(|leaf| _ = tree.leaf(leaf));
        nodes.into_iter().for_each(|children| _ = tree.node(children));
        (tree.root, tree.level) = (root, level);
        Ok(tree)
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.definition())
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
