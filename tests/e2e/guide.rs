//! Follows docs/guide.md, block by block.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::support::Sandbox;

/// Stops before the first block that `is_beyond`. Returns how many outputs were checked.
fn follow(sandbox: &Sandbox, is_beyond: impl Fn(&str) -> bool) -> usize {
    let source = env!("CARGO_MANIFEST_DIR");
    let guide = fs::read_to_string(Path::new(source).join("docs/guide.md")).unwrap();
    let folder = Path::new(env!("CARGO_BIN_EXE_pexgen")).parent().unwrap();
    let inherited = env::var_os("PATH").unwrap();
    let path = env::join_paths(
        [folder.into()]
            .into_iter()
            .chain(env::split_paths(&inherited)),
    );
    let (path, mut printed, mut checked) = (path.unwrap(), String::new(), 0);
    for block in guide.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        match language {
            _ if is_beyond(text) => break,
            "sh" => {
                let output = (Command::new("sh").args(["-ec", text]))
                    .current_dir(sandbox.path(""))
                    .env("PATH", &path)
                    .env("PEXGEN_SOURCE", source)
                    .output()
                    .unwrap();
                assert!(output.status.success(), "{text}{output:?}");
                printed = String::from_utf8(output.stdout).unwrap();
            }
            "xml" => {
                let mut group = fs::read_to_string(sandbox.path("tasks.xml")).unwrap();
                let value = group.find("name=\"value\"").unwrap();
                group.insert_str(value + group[value..].find('\n').unwrap() + 1, text);
                sandbox.write("tasks.xml", group);
            }
            "c" => drop(sandbox.write("main.c", text)),
            "text" => {
                assert!(printed.contains(text), "{printed}");
                checked += 1;
            }
            _ => panic!("the guide has a block of {language}"),
        }
    }
    checked
}

#[test]
fn the_steps_that_need_no_compiler_work() {
    let sandbox = Sandbox::new();
    follow(&sandbox, |text| text.starts_with("cc "));
    assert_eq!(sandbox.pexgen(["lint", "run.pex"]).status, 0);
    let header = fs::read_to_string(sandbox.path("tasks.h")).unwrap();
    assert!(header.contains("pdt_tasks_ppe_tasks("));
}

#[test]
#[ignore = "needs a C compiler"]
fn the_guide_ends_in_a_decoded_trace() {
    assert_eq!(follow(&Sandbox::new(), |_| false), 1);
}
