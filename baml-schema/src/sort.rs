//! Sorting that is compiled once.
//!
//! The standard sorts are compiled anew for each type and closure, at thousands of instructions apiece. These sort
//! positions, and so cost little to build. They are for code that runs once for a type or an error.

use std::cmp::Ordering;

/// It is stable.
pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for (a, b) in swaps(items.len(), &|a, b| compare(&items[a], &items[b])) {
        items.swap(a, b);
    }
}

/// It is stable.
pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// It is stable. `compare` is given the places that two items have before any is moved.
pub(crate) fn by_position<T>(items: &mut [T], compare: &dyn Fn(usize, usize) -> Ordering) {
    for (a, b) in swaps(items.len(), compare) {
        items.swap(a, b);
    }
}

/// The numbers below `length`, in the order of `compare`.
pub(crate) fn positions(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions = Vec::from_iter(0..length);
    positions.sort_by(|&a, &b| compare(a, b));
    positions
}

/// The swaps that sort a list.
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut swaps = Vec::new();
    if (1..length).all(|at| compare(at - 1, at).is_le()) {
        return swaps;
    }
    let mut sources = positions(length, compare);
    for start in 0..length {
        // The item from `start` moves along its cycle, and each place that it leaves gets its own.
        let mut at = start;
        while sources[at] != start {
            let source = std::mem::replace(&mut sources[at], at);
            swaps.push((at, source));
            at = source;
        }
        sources[at] = at;
    }
    swaps
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_the_standard_stable_sort() {
        for length in 0..=6 {
            for digits in 0..4usize.pow(length) {
                let mut items: Vec<_> = (0..length).map(|at| (digits / 4usize.pow(at) % 4, at)).collect();
                let mut expected = items.clone();
                expected.sort_by_key(|item| item.0);
                super::by_key(&mut items, |item| item.0);
                assert_eq!(items, expected);
            }
        }
    }
}
