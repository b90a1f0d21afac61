//! The command and generated code, used as users use them.

mod bind;
mod ci;
mod command;
mod compat;
mod decode;
mod example;
mod generate;
mod init;
mod lint_files;
mod lint_rules;
mod lint_schemas;
mod lint_specimens;
mod schemas;
mod support;
mod tracer;
mod validate;
mod w3c;
