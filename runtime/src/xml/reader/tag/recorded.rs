//! A tag as it passes between threads: small, since every byte of it crosses between their caches.

use std::ops::Range;
use std::prelude::rust_2024::*;

use super::{Attribute, QualifiedName, Tag};
use crate::xml::event::Position;

/// Tags without their bindings, in order. Each must be far smaller than 4 GiB.
#[derive(Default)]
pub(in crate::xml::reader) struct RecordedTags {
    tags: Vec<RecordedTag>,
    attributes: Vec<RecordedAttribute>,
    text: String,
}

struct RecordedTag {
    position: Position,
    name: RecordedName,
    written_length: u32,
    /// Where its `written` starts in the text, where its `normalized` starts, and where that ends.
    text: [u32; 3],
    attributes: Range<u32>,
    is_in_entity: bool,
    may_have_qualified_attributes: bool,
}

struct RecordedAttribute {
    name: RecordedName,
    value: Range<u32>,
    is_normalized: bool,
}

#[derive(Clone, Copy)]
struct RecordedName([u32; 4]);

impl RecordedName {
    #[inline]
    fn of(name: QualifiedName) -> Self {
        Self([name.start, name.local, name.end, name.binding].map(|number| number as u32))
    }

    #[inline]
    fn restore(self) -> QualifiedName {
        let [start, local, end, binding] = self.0.map(|number| number as usize);
        QualifiedName {
            start,
            local,
            end,
            binding,
        }
    }
}

impl RecordedTags {
    pub(in crate::xml::reader) fn clear(&mut self) {
        self.tags.clear();
        self.attributes.clear();
        self.text.clear();
    }

    #[inline]
    pub(in crate::xml::reader) fn text_bytes(&self) -> usize {
        self.text.len()
    }

    /// Gives the tag's number.
    #[inline]
    pub(in crate::xml::reader) fn record(&mut self, tag: &Tag) -> u32 {
        let (start, first_attribute) = (self.text.len(), self.attributes.len());
        self.text.push_str(&tag.written);
        let middle = self.text.len();
        if !tag.normalized.is_empty() {
            self.text.push_str(&tag.normalized);
        }
        self.attributes
            .extend(tag.attributes.iter().map(|attribute| RecordedAttribute {
                name: RecordedName::of(attribute.name),
                value: attribute.value.start as u32..attribute.value.end as u32,
                is_normalized: attribute.is_normalized,
            }));
        self.tags.push(RecordedTag {
            position: tag.position,
            name: RecordedName::of(tag.name),
            written_length: tag.written_length as u32,
            text: [start, middle, self.text.len()].map(|offset| offset as u32),
            attributes: first_attribute as u32..self.attributes.len() as u32,
            is_in_entity: tag.is_in_entity,
            may_have_qualified_attributes: tag.may_have_qualified_attributes,
        });
        self.tags.len() as u32 - 1
    }

    /// Makes `tag` what was recorded, but for its scope.
    #[inline]
    pub(in crate::xml::reader) fn restore(&self, number: u32, tag: &mut Tag) {
        let recorded = &self.tags[number as usize];
        let [start, middle, end] = recorded.text.map(|offset| offset as usize);
        tag.written.clear();
        tag.written.push_str(&self.text[start..middle]);
        tag.written_length = recorded.written_length as usize;
        tag.normalized.clear();
        if middle < end {
            tag.normalized.push_str(&self.text[middle..end]);
        }
        tag.name = recorded.name.restore();
        let attributes = self.attributes[widen(&recorded.attributes)].iter();
        tag.attributes.clear();
        tag.attributes.extend(attributes.map(|attribute| Attribute {
            name: attribute.name.restore(),
            value: widen(&attribute.value),
            is_normalized: attribute.is_normalized,
        }));
        tag.position = recorded.position;
        tag.placed.set((0, recorded.position));
        tag.is_in_entity = recorded.is_in_entity;
        tag.may_have_qualified_attributes = recorded.may_have_qualified_attributes;
    }
}

#[inline]
fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}
