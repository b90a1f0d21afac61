//! Boxes for the elements through which a type holds itself.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::{Item, ItemId, Shape, Slot, Term, Type};

/// Boxes every element on a cycle, so that which are boxed does not depend on any order.
pub(super) fn break_cycles(items: &mut [Item]) {
    let mut graph = DiGraph::<(), (), usize>::default();
    let nodes: Vec<_> = items.iter().map(|_| graph.add_node(())).collect();
    for (item, &node) in items.iter_mut().zip(&nodes) {
        let held: Vec<_> = match &mut item.shape {
            Shape::Derived(variants) => variants.iter().map(|variant| variant.item).collect(),
            shape => slots(shape).iter().filter_map(held_inline).collect(),
        };
        graph.extend_with_edges(held.iter().map(|held| (node, nodes[held.0])));
    }
    let mut cycle_of = vec![0; items.len()];
    for (cycle, members) in kosaraju_scc(&graph).iter().enumerate() {
        members
            .iter()
            .for_each(|member| cycle_of[member.index()] = cycle);
    }
    for (item, &cycle) in items.iter_mut().zip(&cycle_of) {
        for slot in slots(&mut item.shape) {
            let is_on_cycle = held_inline(slot).is_some_and(|held| cycle_of[held.0] == cycle);
            slot.is_boxed = is_on_cycle && matches!(slot.term, Term::Element(_));
        }
    }
}

fn slots(shape: &mut Shape) -> &mut [Slot] {
    match shape {
        Shape::Struct(fields) => &mut fields.content,
        Shape::Choice(variants) => variants,
        Shape::Alias(_) | Shape::Enumeration(_) | Shape::Union(_) | Shape::Derived(_) => &mut [],
    }
}

fn held_inline(slot: &Slot) -> Option<ItemId> {
    let ty = match &slot.ty {
        Type::Nillable(content) => content,
        ty => ty,
    };
    match (ty, slot.max) {
        (Type::Item(item), Some(1)) => Some(*item),
        _ => None,
    }
}
