//! Which places can all be reached from each other.

/// Gives each node the number of its group. Edges between groups only lead to higher numbers.
///
/// This is Kosaraju's method, without recursion, since one corridor may be the whole adventure.
pub fn groups(edges: &[Vec<usize>]) -> Vec<usize> {
    let mut finished = Vec::new();
    let mut is_seen = vec![false; edges.len()];
    let mut reversed = vec![Vec::new(); edges.len()];
    for start in 0..edges.len() {
        let mut path = Vec::new();
        if !std::mem::replace(&mut is_seen[start], true) {
            path.push((start, edges[start].iter()));
        }
        while let Some((node, onward)) = path.last_mut() {
            let Some(&next) = onward.next() else {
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
    let mut groups = vec![usize::MAX; edges.len()];
    for (number, &start) in finished.iter().rev().enumerate() {
        let mut pending = vec![start];
        while let Some(node) = pending.pop() {
            if groups[node] == usize::MAX {
                groups[node] = number;
                pending.extend(&reversed[node]);
            }
        }
    }
    groups
}
