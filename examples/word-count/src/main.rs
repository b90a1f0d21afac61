//! `word-count [PREFIX]` counts the words of its own generated code, and leaves a trace of that.

use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, io};

use word_count::{Tracer, commonest_words};

const TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/words.rs"));

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run() -> io::Result<()> {
    let prefix = PathBuf::from(
        env::args_os()
            .nth(1)
            .unwrap_or("target/word-count/run".into()),
    );
    let tracer = Tracer::create(&prefix)?;
    let words = commonest_words(&tracer, TEXT)?;
    tracer.finish()?;

    for (word, count) in words {
        println!("{count:6} {word}");
    }
    eprintln!("To see the trace: pexgen decode {}.pex", prefix.display());
    Ok(())
}
