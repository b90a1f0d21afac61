//! Joins the reader to the validator.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, BufRead};
use std::iter::FusedIterator;
use std::prelude::rust_2024::*;

use super::reader::{Event, ReadError, Reader};
use super::validator::Validator;
use super::{Schema, Violation};

impl Schema {
    /// Checks that `document` is well-formed XML and valid under this schema.
    ///
    /// The document is read as the violations are asked for, and is valid if there are none. After
    /// a fault in its syntax, or an I/O error, nothing more is read.
    ///
    /// ```no_run
    /// use std::{fs::File, io::BufReader};
    /// use pexgen_runtime::xml::Schema;
    ///
    /// let schema = Schema::open(["report.xsd"])?;
    /// for violation in schema.validate(BufReader::new(File::open("report.xml")?)) {
    ///     println!("{}", violation?);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn validate<R: BufRead>(&self, document: R) -> Violations<'_, R> {
        Violations {
            reader: Reader::new(document),
            validator: Validator::new(&self.components, &self.tables, false),
            found: VecDeque::new(),
            has_root: false,
            is_finished: false,
        }
    }
}

/// What [`Schema::validate`] finds, in the order in which it is noticed.
#[must_use = "nothing is validated until this is iterated"]
pub struct Violations<'s, R> {
    reader: Reader<R>,
    validator: Validator<'s>,
    found: VecDeque<Violation>,
    has_root: bool,
    is_finished: bool,
}

impl<R: BufRead> Violations<'_, R> {
    /// Reads until the validator objects or the document ends.
    fn feed(&mut self) -> Result<(), ReadError> {
        let Self {
            reader, validator, ..
        } = self;
        while !validator.has_violations() {
            match reader.advance_over(validator.ignores_space())? {
                Event::Start => {
                    if !self.has_root {
                        self.has_root = true;
                        reader
                            .unparsed_entities()
                            .for_each(|name| validator.declare_unparsed_entity(name));
                    }
                    validator.start(reader.tag());
                }
                Event::Text => validator.text(reader.text()),
                Event::End => validator.end(reader.tag()),
                Event::Eof => {
                    validator.finish();
                    self.is_finished = true;
                    break;
                }
            }
        }
        Ok(())
    }
}

impl<R: BufRead> Iterator for Violations<'_, R> {
    type Item = io::Result<Violation>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.found.is_empty() && !self.is_finished {
            if let Err(error) = self.feed() {
                self.is_finished = true;
                return Some(match error {
                    ReadError::Io(cause) => Err(cause),
                    ReadError::IllFormed {
                        is_limit,
                        position,
                        message,
                    } => {
                        let rule = if is_limit { "limit-exceeded" } else { "syntax" };
                        Ok(Violation::new(
                            rule,
                            position,
                            self.validator.path(),
                            message,
                        ))
                    }
                });
            }
            self.found.extend(self.validator.drain());
        }
        self.found.pop_front().map(Ok)
    }
}

impl<R: BufRead> FusedIterator for Violations<'_, R> {}

impl<R> fmt::Debug for Violations<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Violations").finish_non_exhaustive()
    }
}
