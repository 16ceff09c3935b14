//! Walks over any directed graph whose nodes are `0..size`. None recurses, so a long chain takes no stack.

/// The nodes that `edges` reach from `starts`. Each comes after its targets, but for those that lead back to it.
pub(crate) fn post_order(
    size: usize,
    starts: &mut dyn Iterator<Item = usize>,
    edges: &dyn Fn(usize) -> Vec<usize>,
) -> Vec<usize> {
    let (mut finished, mut seen, mut stack) = (Vec::new(), vec![false; size], Vec::new());
    for start in starts {
        let mut next = Some(start);
        loop {
            if let Some(node) = next.filter(|&node| !std::mem::replace(&mut seen[node], true)) {
                stack.push((node, edges(node).into_iter()));
            }
            let Some((node, targets)) = stack.last_mut() else { break };
            next = targets.next();
            if next.is_none() {
                finished.push(*node);
                stack.pop();
            }
        }
    }
    finished
}

/// Which nodes have a path of `edges` back to themselves, by Kosaraju's algorithm.
pub(crate) fn on_cycle(size: usize, edges: &dyn Fn(usize) -> Vec<usize>) -> Vec<bool> {
    let mut sources = vec![Vec::new(); size];
    for node in 0..size {
        edges(node).into_iter().for_each(|target| sources[target].push(node));
    }
    let mut component = vec![None; size];
    for leader in post_order(size, &mut (0..size), edges).into_iter().rev() {
        let mut stack = vec![leader];
        while let Some(node) = stack.pop() {
            if component[node].is_none() {
                component[node] = Some(leader);
                stack.extend(&sources[node]);
            }
        }
    }
    (0..size).map(|node| sources[node].iter().any(|&source| component[source] == component[node])).collect()
}

/// Whether no path leads back to its start. `targets` has each node's, and `index` gives a target's number.
pub(crate) fn is_acyclic<T>(targets: &[Vec<T>], index: impl Fn(&T) -> usize) -> bool {
    let mut sources = vec![0usize; targets.len()];
    targets.iter().flatten().for_each(|target| sources[index(target)] += 1);
    let (mut free, mut removed) = (Vec::from_iter((0..targets.len()).filter(|&node| sources[node] == 0)), 0);
    while let Some(node) = free.pop() {
        removed += 1;
        for target in targets[node].iter().map(&index) {
            sources[target] -= 1;
            free.extend((sources[target] == 0).then_some(target));
        }
    }
    removed == targets.len()
}
