//! Cells and locks, which are their inner types.

use super::prelude::*;
use crate::view::Unavailable;
use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::sync::{LockResult, Mutex, RwLock};

macro_rules! cells {
    ($($cell:ident $(where T: $bound:ident)? => |$this:ident| $view:expr;)*) => {$(
        impl<T: BamlSchema $(+ $bound)?> BamlSchema for $cell<T> {
            types!(of => of!(T).behind_lock());
            type __Owned = Self;

            fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
                T::__read(reader, node).map($cell::new)
            }
        }

        impl<T: Reflect $(+ $bound)?> Reflect for $cell<T> {
            fn __view(&self) -> View<'_> {
                let $this = self;
                $view
            }
        }
    )*};
}

cells! {
    Cell where T: Copy => |cell| View::Temporary(Box::new(cell.get()));
    RefCell => |cell| match cell.try_borrow() {
        Ok(guard) => View::Temporary(Box::new(Guarded { guard, _held: None })),
        Err(_) => View::Unavailable(Unavailable::Because("the `RefCell` is mutably borrowed")),
    };
    Mutex => |lock| locked(lock, Mutex::lock);
    RwLock => |lock| locked(lock, RwLock::read);
}

struct Guarded<G> {
    guard: G,
    _held: Option<Held>,
}

impl<G: Deref<Target: Reflect>> Reflect for Guarded<G> {
    fn __view(&self) -> View<'_> {
        (*self.guard).__view()
    }
}

thread_local! {
    /// The locks that this thread's views hold. Taking one again would deadlock, so it counts as a cycle.
    static HELD: RefCell<Vec<Address>> = const { RefCell::new(Vec::new()) };
}

/// An address and a size, since a lock may start at the same address as one inside it.
type Address = (usize, usize);

struct Held(Address);

impl Drop for Held {
    fn drop(&mut self) {
        HELD.with_borrow_mut(|held| held.retain(|place| *place != self.0));
    }
}

fn locked<'a, L, G: Deref<Target: Reflect> + 'a>(lock: &'a L, take: fn(&'a L) -> LockResult<G>) -> View<'a> {
    let place = (std::ptr::from_ref(lock).addr(), size_of::<L>());
    if HELD.with_borrow(|held| held.contains(&place)) {
        return View::Unavailable(Unavailable::Cycle);
    }
    let Ok(guard) = take(lock) else { return View::Unavailable(Unavailable::Because("the lock is poisoned")) };
    HELD.with_borrow_mut(|held| held.push(place));
    View::Temporary(Box::new(Guarded { guard, _held: Some(Held(place)) }))
}
