//! The command and generated code, used as users use them.

mod decode;
mod support;
