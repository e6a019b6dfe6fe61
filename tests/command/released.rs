//! What was released keeps working: the commands and checkpoints in `tests/released`.

use crate::shell;
use serde_json::Value;
use std::fs;

const RELEASED: &str = "tests/released";

/// Runs a script in a fresh copy of the checkpoints, since resuming rewrites them.
fn among_checkpoints(script: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(format!("{RELEASED}/checkpoints")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    shell(folder.path(), script)
}

fn expect(script: &str, output: &str, status: &str) {
    let (found_status, found, message) = among_checkpoints(script);
    assert_eq!((found.as_str(), found_status.to_string().as_str()), (output, status), "{script}\n{message}");
}

#[test]
fn commands_give_what_they_gave() {
    for line in fs::read_to_string(format!("{RELEASED}/commands.jsonl")).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = |field: &str| case[field].as_str().unwrap();
        expect(text("command"), text("output"), &case["status"].to_string());
    }
}

#[test]
fn checkpoints_resume_and_merge() {
    let table = fs::read_to_string(format!("{RELEASED}/checkpoints/resume.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [_, script, output, status] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        // The Python tests run the others.
        if script.starts_with("turnback") {
            expect(script, &format!("{output}\n"), status);
        }
    }
}

#[test]
fn merge_rechecks_every_job_that_its_files_describe() {
    for file in fs::read_dir(format!("{RELEASED}/checkpoints")).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        if name.ends_with(".ckpt") && !name.starts_with("queens2") {
            let (status, _, message) =
                among_checkpoints(&format!("turnback merge {name} --recheck 0.02 --seed 1"));
            match name.starts_with("board") {
                true => assert!(status == 2 && message.contains("with --recheck added"), "{name}: {message}"),
                false => assert!(message.contains("rechecked agree"), "{name}: {message}"),
            }
        }
    }
}
