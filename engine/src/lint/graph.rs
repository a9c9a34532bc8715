//! The strongly connected components of a directed graph.

/// Returns each node's component number. Edges between components lead only to higher numbers.
///
/// This is Kosaraju's algorithm. It avoids recursion, since a long chain of rooms would overflow
/// the stack.
pub fn strongly_connected_components(edges: &[Vec<usize>]) -> Vec<usize> {
    let mut finished = Vec::new();
    let mut is_seen = vec![false; edges.len()];
    let mut reversed = vec![Vec::new(); edges.len()];
    for start in 0..edges.len() {
        let mut path = Vec::new();
        if !std::mem::replace(&mut is_seen[start], true) {
            path.push((start, edges[start].iter()));
        }
        while let Some((node, successors)) = path.last_mut() {
            let Some(&next) = successors.next() else {
                finished.push(*node);
                path.pop();
                continue;
            };
            reversed[next].push(*node);
            if !std::mem::replace(&mut is_seen[next], true) {
                path.push((next, edges[next].iter()));
            }
        }
    }
    let mut components = vec![usize::MAX; edges.len()];
    for (number, &start) in finished.iter().rev().enumerate() {
        let mut pending = vec![start];
        while let Some(node) = pending.pop() {
            if components[node] == usize::MAX {
                components[node] = number;
                pending.extend(&reversed[node]);
            }
        }
    }
    components
}
