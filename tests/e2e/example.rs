//! The example crate's own trace, as the command sees it.

use std::collections::HashSet;

use serde_json::Value;
use word_count::{Tracer, commonest_words};

use crate::support::Sandbox;

#[test]
fn the_example_leaves_a_whole_trace_that_lints_and_decodes() {
    let sandbox = Sandbox::new();
    // 4,000 lines make 100 chunks.
    let text = "to be, or not to be\n".repeat(4000);
    let tracer = Tracer::create(sandbox.path("run")).unwrap();
    let words = commonest_words(&tracer, &text).unwrap();
    tracer.finish().unwrap();
    assert_eq!(
        words,
        [("be", 8000), ("to", 8000), ("not", 4000), ("or", 4000)]
    );

    let lint = sandbox.pexgen(["lint", "run.pex", "--format=json"]);
    assert_eq!((lint.status, lint.findings()), (0, Vec::new()));

    let ran = sandbox.pexgen(["decode", "run.pex", "--format=jsonl"]);
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
    let records: Vec<Value> = ran
        .stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let values = |name: &str, field: &str| -> Vec<u64> {
        let named = records
            .iter()
            .filter(|record| name == "*" || record["name"] == name);
        named
            .map(|record| record["fields"][field].as_u64().unwrap())
            .collect()
    };

    assert_eq!(records[0]["name"], "TRACE_START");
    assert_eq!(records[records.len() - 1]["name"], "TRACE_END");
    assert!(
        values("*", "EventCount")
            .into_iter()
            .eq(0..records.len() as u64)
    );
    assert!(values("*", "EndTime").is_sorted());
    for step in ["COUNT_CHUNK", "WAIT_FOR_TOTALS", "MERGE"] {
        let mut chunks = values(step, "chunk");
        chunks.sort_unstable();
        assert!(chunks.into_iter().eq(0..100), "{step}");
        assert_eq!(
            HashSet::<u64>::from_iter(values(step, "CallingThread")).len(),
            4
        );
    }
    assert_eq!(values("COUNT_CHUNK", "words").iter().sum::<u64>(), 24_000);
    assert_eq!(values("MERGE", "new_words").iter().sum::<u64>(), 4);
    assert_eq!(values("TOP_WORD", "count"), [8000, 8000, 4000, 4000]);
    assert_eq!(
        records
            .iter()
            .find(|record| record["name"] == "TOP_WORD")
            .unwrap()["fields"]["word"],
        "be"
    );
}
