//! Prints the verdict of a `check` verb on another program's answers.

use super::output::{Object, Status, note, note_end};
use crate::base::error::Result;
use crate::base::outcome::Outcome;
use crate::tools::report::{Finding, Report};
use serde_json::{Value, json};
use std::io::{self, Write};

pub(super) fn print(checked: &Outcome<Report>, is_json: bool) -> Result<Status> {
    let report = &checked.found;
    let text = if is_json {
        Value::from(object(checked)).to_string()
    } else {
        report.notes.iter().for_each(note);
        report.to_string()
    };
    let status = note_end(checked.end).max(if report.passed() { Status::Done } else { Status::No });
    match writeln!(io::stdout(), "{text}") {
        // A failed check stays failed when nobody reads the report to its end.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(status),
    }
}

fn object(Outcome { found: report, end, .. }: &Outcome<Report>) -> Object {
    let verdict = if report.passed() { "passed" } else { "failed" };
    let mut object = Object::new();
    object.insert("status".into(), if end.is_partial() { "stopped" } else { verdict }.into());
    object.insert("answers".into(), report.answers.into());
    for (kind, findings) in report.kinds() {
        let entry = |Finding { line, answer, reason }: &Finding| match line {
            Some(line) => json!({ "line": line, "answer": answer, "reason": reason }),
            None => json!({ "answer": answer }),
        };
        let first: Vec<Value> = findings.first().iter().map(entry).collect();
        object.insert(kind.into(), json!({ "count": findings.count_text(), "first": first }));
    }
    object.insert("notes".into(), report.notes.clone().into());
    object
}
