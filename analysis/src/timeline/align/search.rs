//! Dijkstra's search over the graph. A potential that satisfies every edge keeps all costs from
//! being negative: an edge costs the slack that the potential leaves it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::Edge;

/// Which way nodes move when one of them is pushed.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    /// Along the edges, which pass on upper bounds.
    Earlier,
    /// Against the edges, which pass on lower bounds.
    Later,
}

impl Direction {
    pub(super) fn sign(self) -> i128 {
        match self {
            Self::Earlier => -1,
            Self::Later => 1,
        }
    }

    /// The node that an edge is entered at, and the one that it leads to.
    pub(super) fn ends(self, edge: &Edge) -> (u32, u32) {
        match self {
            Self::Earlier => (edge.from, edge.to),
            Self::Later => (edge.to, edge.from),
        }
    }
}

/// The indices of the edges that leave each node in one direction, in order.
struct Adjacency {
    starts: Vec<u32>,
    edges: Vec<u32>,
}

impl Adjacency {
    fn new(edges: &[Edge], nodes: usize, direction: Direction) -> Self {
        let mut starts = vec![0; nodes + 1];
        for edge in edges {
            starts[direction.ends(edge).0 as usize] += 1;
        }
        for node in 0..nodes {
            starts[node + 1] += starts[node];
        }
        let mut indices = vec![0; edges.len()];
        for (index, edge) in edges.iter().enumerate().rev() {
            let start = &mut starts[direction.ends(edge).0 as usize];
            *start -= 1;
            indices[*start as usize] = index as u32;
        }
        Self {
            starts,
            edges: indices,
        }
    }

    fn of(&self, node: u32) -> &[u32] {
        let node = node as usize;
        &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize]
    }
}

pub(super) struct Graph {
    pub(super) edges: Vec<Edge>,
    /// Only the edges before this index count yet.
    pub(super) accepted: usize,
    /// A value for each node that satisfies the accepted edges. Sums of junk outgrow 64 bits.
    pub(super) potential: Vec<i128>,
    adjacency: [Adjacency; 2],
}

impl Graph {
    pub(super) fn new(edges: Vec<Edge>, potential: Vec<i128>) -> Self {
        let adjacency = [Direction::Earlier, Direction::Later]
            .map(|direction| Adjacency::new(&edges, potential.len(), direction));
        Self {
            edges,
            accepted: 0,
            potential,
            adjacency,
        }
    }

    /// How far the potential is from breaking an edge. `None` if the edge has no fact left.
    pub(super) fn slack(&self, edge: &Edge) -> Option<i128> {
        let difference = self.potential[edge.to as usize] - self.potential[edge.from as usize];
        (edge.tightest.exists()).then(|| i128::from(edge.tightest.weight) - difference)
    }
}

/// One search at a time, each costing only what it visits.
pub(super) struct Search {
    direction: Direction,
    queue: BinaryHeap<Reverse<(i128, u32)>>,
    distances: Vec<i128>,
    /// The edge that each node was reached by.
    via: Vec<Option<u32>>,
    reached: Vec<u32>,
}

impl Search {
    pub(super) fn new(nodes: usize) -> Self {
        Self {
            direction: Direction::Earlier,
            queue: BinaryHeap::new(),
            distances: vec![i128::MAX; nodes],
            via: vec![None; nodes],
            reached: Vec::new(),
        }
    }

    /// Starts anew from nodes at the given distances.
    pub(super) fn start(
        &mut self,
        direction: Direction,
        sources: impl IntoIterator<Item = (u32, i128)>,
    ) {
        self.direction = direction;
        self.queue.clear();
        for node in self.reached.drain(..) {
            self.distances[node as usize] = i128::MAX;
        }
        for (node, distance) in sources {
            self.offer(node, distance, None);
        }
    }

    fn offer(&mut self, node: u32, distance: i128, via: Option<u32>) {
        let known = &mut self.distances[node as usize];
        if distance < *known {
            if *known == i128::MAX {
                self.reached.push(node);
            }
            *known = distance;
            self.via[node as usize] = via;
            self.queue.push(Reverse((distance, node)));
        }
    }

    /// The nearest node not yet returned, and its distance.
    pub(super) fn nearest(&mut self) -> Option<(u32, i128)> {
        loop {
            let Reverse((distance, node)) = self.queue.pop()?;
            if distance == self.distances[node as usize] {
                return Some((node, distance));
            }
        }
    }

    /// Lets the search go on through `node`.
    pub(super) fn expand(&mut self, graph: &Graph, node: u32) {
        let distance = self.distances[node as usize];
        let indices = graph.adjacency[self.direction as usize].of(node).iter();
        for &index in indices.take_while(|&&index| (index as usize) < graph.accepted) {
            let edge = &graph.edges[index as usize];
            if let Some(slack) = graph.slack(edge) {
                self.offer(self.direction.ends(edge).1, distance + slack, Some(index));
            }
        }
    }

    /// The nodes reached so far, each with the least distance found.
    pub(super) fn reached(&self) -> impl Iterator<Item = (usize, i128)> {
        (self.reached.iter()).map(|&node| (node as usize, self.distances[node as usize]))
    }

    /// The edges that led to `node`, last first.
    pub(super) fn path(&self, graph: &Graph, node: u32) -> Vec<u32> {
        let before = |&index: &u32| {
            let (entered, _) = self.direction.ends(&graph.edges[index as usize]);
            self.via[entered as usize]
        };
        std::iter::successors(self.via[node as usize], before).collect()
    }
}
