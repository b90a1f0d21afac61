//! From an empty folder to decoded records, by way of C.

use std::fs;

use pexgen_runtime::ByteOrder;

use super::c::TOOLCHAINS;
use super::output_of;
use crate::support::{Sandbox, field};

mod trace {
    pexgen_macros::include_pex!("tests/fixtures/generate/started.xml");
}

const PROGRAM: &str = "#include \"tasks.h\"
int main(void) { pdt_tasks_ppe_tasks(1, 2, UINT64_C(5000000000)); return 0; }
";

#[test]
#[ignore = "needs gcc, g++, powerpc64-linux-gnu-gcc and qemu-ppc64"]
fn nobody_counts_padding_or_fills_a_payload() {
    let sandbox = Sandbox::new();
    let pexgen = |line: &str| output_of(sandbox.command().args(line.split(' ')));
    pexgen("init tasks");
    let padding = "<physicalField name=\"empty2\"";
    let added = field("task_id", "int") + &field("bytes", "long") + padding;
    let group = fs::read_to_string(sandbox.path("tasks.xml")).unwrap();
    sandbox.write("tasks.xml", group.replacen(padding, &added, 1));
    assert_eq!(sandbox.pexgen(["lint"]).status, 1);
    pexgen("lint --fix");
    pexgen("generate tasks.xml --lang c -o tasks.h");
    sandbox.write("main.c", PROGRAM);

    for toolchain in TOOLCHAINS {
        let records = toolchain.run(&sandbox, "");
        let record = trace::Record::decode_as(&records[0], toolchain.order);
        let Ok(trace::Record::TasksPpeTasks(task)) = record else {
            panic!("{record:?}");
        };
        assert_eq!(
            (task.value, task.task_id, task.bytes),
            (1, 2, 5_000_000_000)
        );

        let order = match toolchain.order {
            ByteOrder::Big => "big",
            ByteOrder::Little => "little",
        };
        pexgen(&format!(
            "generate tasks_config.xml --lang pex --byte-order {order} -o run.pex"
        ));
        let decoded = pexgen("decode run.pex");
        assert!(
            decoded.contains(" value=1 task_id=2 bytes=5000000000\n"),
            "{decoded}"
        );
    }
}
