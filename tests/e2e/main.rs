//! The command and generated code, used as users use them.

mod command;
mod decode;
mod generate;
mod example;
mod lint_files;
mod lint_rules;
mod lint_specimens;
mod schemas;
mod support;
mod tracer;
