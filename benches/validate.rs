//! `pexgen validate` against xmllint, and its peak memory. Needs xmllint, Python and GNU time.

mod support;

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use crate::support::{Target, judge, peak_mebibytes, race, run_quietly};

const PEXGEN: &str = env!("CARGO_BIN_EXE_pexgen");
const ROUNDS: usize = 5;

fn main() {
    let Some(specimens) = env::var_os("PEXGEN_SPECIMENS").map(PathBuf::from) else {
        return println!(
            "validate: skipped, since PEXGEN_SPECIMENS does not name the specimens' folder"
        );
    };
    let folder = tempfile::tempdir().unwrap();
    let document = folder.path().join("big.xml");
    run_quietly(
        Command::new("python3")
            .arg(specimens.join("tools/big_opreport.py"))
            .arg(&document),
    );
    let megabytes = fs::metadata(&document).unwrap().len() as f64 / 1e6;

    let schema = specimens.join("xsd/opreport/opreport.xsd");
    let command = |program, options: &[&str]| {
        let mut command = Command::new(program);
        command
            .args(options)
            .arg("--schema")
            .args([&schema, &document]);
        command
    };
    let mut pexgen = command(PEXGEN, &["validate"]);
    let mut stream = command("xmllint", &["--noout", "--stream"]);
    let mut sax = command("xmllint", &["--noout", "--sax"]);
    let times = race(
        ROUNDS,
        [
            &mut || run_quietly(&mut pexgen),
            &mut || run_quietly(&mut stream),
            &mut || run_quietly(&mut sax),
        ],
    );

    println!("Validating {megabytes:.0} MB of opreport XML");
    let speeds = times.map(|time| megabytes / time.as_secs_f64());
    for (who, speed) in ["pexgen validate", "xmllint --stream", "xmllint --sax"]
        .into_iter()
        .zip(speeds)
    {
        println!("  {who:<44}{speed:>10.2} MB/s");
    }
    let [ours, stream, sax] = speeds;
    judge(
        "speed, in times --stream's",
        ours / stream,
        Target::AtLeast(1.0),
    );
    judge("speed, in times --sax's", ours / sax, Target::AtLeast(1.0));
    judge("peak MiB", peak_mebibytes(&pexgen), Target::AtMost(32.0));
}
