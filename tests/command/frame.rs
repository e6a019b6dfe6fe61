use crate::{results, run, turnback};
use std::io::Read;
use std::path::Path;
use std::process::Stdio;

fn here() -> &'static Path {
    Path::new(".")
}

#[test]
fn every_verb_has_help_with_examples_and_is_completed() {
    let (_, script, _) = run(here(), "completions bash");
    let mut commands = vec![(String::new(), String::new())];
    while let Some((command, summary)) = commands.pop() {
        let (status, help, _) = run(here(), &format!("{command}--help"));
        assert!(status == 0 && help.starts_with(&summary) && help.contains("Example"), "{command}: {help}");
        let lists_verbs = |part: &&str| {
            ["Commands:", "To get", "For players", "For setters", "To see"]
                .iter()
                .any(|heading| part.starts_with(heading))
        };
        let listed = help.split("\n\n").filter(lists_verbs).flat_map(str::lines);
        for (verb, summary) in listed.filter_map(|line| line.strip_prefix("  ")?.split_once(' ')) {
            if !["", "help"].contains(&verb) {
                assert!(script.contains(verb), "{verb}");
                commands.push((format!("{command}{verb} "), summary.trim().into()));
            }
        }
    }
}

#[test]
fn the_vector_level_can_be_capped_but_not_misspelt() {
    let under = |cap: &str| results(turnback(here(), "--version").env("TURNBACK_SIMD", cap).output());
    assert!(under("baseline").1.contains("baseline"));
    let (status, _, message) = under("avx3");
    assert!(status == 2 && message.contains("TURNBACK_SIMD"));
}

#[test]
fn bad_usage_is_status_2_and_names_the_option() {
    for option in
        ["--limit 0", "--threads 0", "--timeout soon", "--timeout=-1", "--shard 3/2", "--max-nodes 9"]
    {
        let (status, output, message) = run(here(), &format!("queens count 8 {option}"));
        assert_eq!((status, output.as_str()), (2, ""), "{option}");
        assert!(message.contains(option.split([' ', '=']).next().unwrap()), "{message}");
    }
}

#[test]
fn a_closed_pipe_ends_a_listing_quietly() {
    for words in ["parens list 30", "parens list 30 --strategy counters", "queens list 18", "queens trace 18"]
    {
        let mut child =
            turnback(here(), words).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        assert_eq!(results(child.wait_with_output()), (0, String::new(), String::new()), "{words}");
    }
}
