//! Lists that get an entry for every few bytes of a reply, and so cannot afford to double their room.

/// Shorter lists double as usual.
const LONG: usize = 4096;

pub(super) trait SlowGrowth<T> {
    /// As `push`, but a long list grows by only a quarter.
    fn push_growing_slowly(&mut self, item: T);
}

impl<T> SlowGrowth<T> for Vec<T> {
    #[inline]
    fn push_growing_slowly(&mut self, item: T) {
        if self.len() == self.capacity() {
            grow(self);
        }
        self.push(item);
    }
}

#[cold]
fn grow<T>(list: &mut Vec<T>) {
    if list.len() < LONG { list.reserve(1) } else { list.reserve_exact(list.len() / 4) }
}
