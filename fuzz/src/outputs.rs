//! Whatever was read, what is written must be well-formed.

use std::io;

pub fn text(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// One value, or one on each line.
pub fn json(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) {
    let text = text(write);
    for value in serde_json::Deserializer::from_str(&text).into_iter::<serde_json::Value>() {
        value.unwrap();
    }
}

pub fn xml(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) {
    roxmltree::Document::parse(&text(write)).unwrap();
}
