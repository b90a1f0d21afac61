//! The `pexgen` command.

mod compat;
mod completions;
mod config;
mod decode;
mod definitions;
mod diff;
mod document;
mod existing;
mod explain;
mod findings;
mod fix;
mod generate;
mod init;
mod layout;
mod lint;
mod output;
mod profiles;
mod remarks;
mod report;
mod run;
mod stats;
mod timeline;
mod validate;
mod view;
mod walk;
mod window;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUS: &str =
    "Exit status: 0 no errors, 1 errors in the input, 2 the command could not do its job.";

#[derive(Subcommand)]
enum Command {
    Lint(lint::Args),
    Explain(explain::Args),
    Completions(completions::Args),
    Init(init::Args),
    Layout(layout::Args),
    Decode(decode::Args),
    Timeline(timeline::Args),
    Stats(stats::Args),
    Report(report::Args),
    Diff(diff::Args),
    Generate(generate::Args),
    Compat(compat::Args),
    Validate(validate::Args),
}

/// What a command that did its job found in its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Clean,
    Errors,
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Lint(args) => args.run(),
        Command::Explain(args) => args.run(),
        Command::Completions(args) => args.run(),
        Command::Init(args) => args.run(),
        Command::Layout(args) => args.run(),
        Command::Decode(args) => args.run(),
        Command::Timeline(args) => args.run(),
        Command::Stats(args) => args.run(),
        Command::Report(args) => args.run(),
        Command::Diff(args) => args.run(),
        Command::Generate(args) => args.run(),
        Command::Compat(args) => args.run(),
        Command::Validate(args) => args.run(),
    };
    match result.or_else(report) {
        Ok(Outcome::Clean) => ExitCode::SUCCESS,
        Ok(Outcome::Errors) => ExitCode::from(1),
        Err(()) => ExitCode::from(2),
    }
}

/// Says why a command stopped early.
fn report(error: anyhow::Error) -> Result<Outcome, ()> {
    if output::is_closed_pipe(&error) {
        return Ok(Outcome::Clean);
    }
    if let Some(pexgen_codegen::Error::Findings(found)) = error.downcast_ref() {
        findings::remark(found);
        return Ok(Outcome::Errors);
    }
    output::remark(format_args!("error: {error:#}"));
    match error.downcast_ref() {
        Some(pexgen_analysis::timeline::Error::MissingCoreEvents(_)) => Ok(Outcome::Errors),
        _ => Err(()),
    }
}
