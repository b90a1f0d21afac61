//! As much of the Protocol Buffers wire format as a Perfetto trace needs.

const VARINT: u64 = 0;
const FIXED_64: u64 = 1;
const DELIMITED: u64 = 2;

/// A message's bytes. Each method adds the field with the number `field`.
#[derive(Default)]
pub(super) struct Message(pub(super) Vec<u8>);

impl Message {
    pub(super) fn integer(&mut self, field: u64, value: u64) -> &mut Self {
        self.varint(field << 3 | VARINT);
        self.varint(value);
        self
    }

    pub(super) fn double(&mut self, field: u64, value: f64) -> &mut Self {
        self.varint(field << 3 | FIXED_64);
        self.0.extend(value.to_le_bytes());
        self
    }

    pub(super) fn text(&mut self, field: u64, text: &str) -> &mut Self {
        self.nested(field, |inner| inner.0.extend(text.as_bytes()))
    }

    pub(super) fn nested(&mut self, field: u64, fill: impl FnOnce(&mut Self)) -> &mut Self {
        self.varint(field << 3 | DELIMITED);
        // The length stands first but is known last. Mostly it takes one byte.
        self.0.push(0);
        let start = self.0.len();
        fill(self);
        let end = self.0.len();
        self.varint((end - start) as u64);
        self.0[start - 1] = self.0.remove(end);
        let further_bytes = self.0.len() - end;
        self.0[start..].rotate_right(further_bytes);
        self
    }

    fn varint(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
    }
}

#[cfg(test)]
mod tests {
    use super::Message;

    #[test]
    fn bytes_follow_the_wire_format() {
        let mut message = Message::default();
        message.nested(3, |inner| _ = inner.integer(1, 150));
        assert_eq!(message.0, [0x1A, 0x03, 0x08, 0x96, 0x01]);

        let mut message = Message::default();
        let text = "ab".repeat(150);
        message.text(2, &text);
        assert_eq!(message.0, [&[0x12, 0xAC, 0x02], text.as_bytes()].concat());
    }
}
