//! The number of a node, and tables by that number.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A value for some of a graph's nodes. It is quicker than a hash map, both to use and to compile.
pub(crate) struct NodeMap<T>(Vec<Option<T>>);

impl<T> NodeMap<T> {
    pub fn new() -> Self {
        NodeMap(Vec::new())
    }

    /// Whether nothing was ever put in it.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, id: NodeId) -> Option<&T> {
        self.0.get(id.index())?.as_ref()
    }

    pub fn insert(&mut self, id: NodeId, value: T) {
        while self.0.len() <= id.index() {
            self.0.push(None);
        }
        self.0[id.index()] = Some(value);
    }

    pub fn remove(&mut self, id: NodeId) -> Option<T> {
        self.0.get_mut(id.index())?.take()
    }
}

impl<T> std::ops::Index<NodeId> for NodeMap<T> {
    type Output = T;

    fn index(&self, id: NodeId) -> &T {
        self.get(id).expect("the node has a value")
    }
}
