//! The definitions that ship with pexgen.
