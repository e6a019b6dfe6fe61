//! Every fast path against the slowest: all strings of brackets, filtered by the checker.

use super::textbook::{Counters, Unpruned};
use super::*;
use crate::{Control, End, ErrorKind, MistakeKind, Options, Search};
use dashu_int::UBig;
use std::collections::HashMap;

fn rules(kinds: &str, depth: usize) -> Rules {
    Rules::new().kinds(kinds).unwrap().max_depth(depth)
}

fn counted(pairs: usize, rules: &Rules) -> Natural {
    count(pairs, rules, &Options::new()).unwrap().found
}

fn by_brute_force(pairs: usize, rules: &Rules) -> Vec<String> {
    let lengthen = |strings: Vec<String>, _| {
        strings
            .iter()
            .flat_map(|start| rules.brackets.iter().map(move |end| format!("{start}{end}")))
            .collect()
    };
    let strings = (0..2 * pairs).fold(vec![String::new()], lengthen);
    strings.into_iter().filter(|string| check(string, rules).is_ok()).collect()
}

/// Small sizes under all sorts of rules, with their words in order.
fn cases() -> impl Iterator<Item = (usize, Rules, Vec<String>)> {
    let sizes = [("()", 7), ("()[]", 4), ("<>(){}", 3), ("⟨⟩()", 3)];
    sizes.into_iter().flat_map(|(kinds, most)| (0..=most).map(move |pairs| (kinds, pairs))).flat_map(
        |(kinds, pairs)| {
            [0, 1, 2, 3, usize::MAX].map(|depth| {
                let rules = rules(kinds, depth);
                let words = by_brute_force(pairs, &rules);
                (pairs, rules, words)
            })
        },
    )
}

fn written(words: Words, options: &Options, cache_bytes: usize) -> (Vec<String>, End) {
    let mut text = Vec::new();
    let outcome = words.write_blocks(&mut text, options, cache_bytes).unwrap();
    let lines: Vec<String> = String::from_utf8(text).unwrap().lines().map(String::from).collect();
    assert_eq!(outcome.found, lines.len() as u128);
    (lines, outcome.end)
}

#[test]
fn counts_lists_and_ranks_agree_with_brute_force() {
    for (pairs, rules, words) in cases() {
        let total = Natural::from(words.len() as u128);
        assert_eq!(counted(pairs, &rules), total, "{pairs} {rules:?}");
        assert_eq!(Vec::from_iter(list(pairs, &rules).unwrap()), words);
        for (index, word) in (0..).map(Natural::from).zip(&words) {
            assert_eq!(rank(word, &rules).unwrap(), index);
            assert_eq!(&unrank(pairs, &index, &rules).unwrap(), word);
        }
        assert_eq!(unrank(pairs, &total, &rules).unwrap_err().kind(), ErrorKind::Input);
    }
}

#[test]
fn the_textbook_strategies_list_the_same_words() {
    for (pairs, rules, words) in cases() {
        let counters = Search::new(Counters::new(pairs, &rules).unwrap());
        assert_eq!(Vec::from_iter(counters.solutions(Counters::word)), words);
        let unpruned = Search::new(Unpruned::new(pairs, &rules).unwrap());
        assert_eq!(Vec::from_iter(unpruned.solutions(Unpruned::word)), words);
    }
}

#[test]
fn the_audit_passes_counters_and_finds_unpruned_late() {
    for rules in [Rules::new(), rules("()[]", 2)] {
        Search::new(Counters::new(3, &rules).unwrap()).audit().assert_passed();
        let audit = Search::new(Unpruned::new(3, &rules).unwrap()).audit();
        assert_eq!(
            Vec::from_iter(audit.mistakes.iter().map(|mistake| mistake.kind)),
            [MistakeKind::LateCheck]
        );
    }
}

#[test]
fn blocks_of_any_size_give_any_stretch_of_the_listing() {
    for (pairs, rules, words) in cases() {
        for cache_bytes in [0, 60, 400, 1 << 20] {
            for start in (0..words.len().max(1)).step_by(words.len() / 4 + 1) {
                let rest = list(pairs, &rules).unwrap().starting_at(&(start as u128).into()).unwrap();
                let (all, end) = written(rest.clone(), &Options::new(), cache_bytes);
                assert_eq!((&all[..], end), (&words[start..], End::Complete));
                let (few, end) = written(rest, &Options::new().limit(7), cache_bytes);
                assert_eq!(few, all[..all.len().min(7)]);
                assert_eq!(end == End::Limit, all.len() >= 7);
            }
        }
    }
}

#[test]
fn long_words_are_listed_from_anywhere() {
    let sizes = [(18, Rules::new()), (33, Rules::new()), (40, rules("()[]{}", 50)), (300, rules("()", 2))];
    for (pairs, rules) in sizes {
        for start in [UBig::ZERO, counted(pairs, &rules).0 * 4u8 / 7u8].map(Natural) {
            let words = list(pairs, &rules).unwrap().starting_at(&start).unwrap();
            let (lines, _) = written(words.clone(), &Options::new().limit(20_000), 64 << 10);
            assert_eq!(lines, Vec::from_iter(words.take(20_000)));
            assert_eq!(rank(&lines[19_999], &rules).unwrap(), Natural(&start.0 + 19_999u32));
        }
    }
    let second = unrank(200_000, &1.into(), &Rules::new()).unwrap();
    assert_eq!(list(200_000, &Rules::new()).unwrap().nth(1), Some(second));
}

#[test]
fn large_counts_obey_their_recurrences() {
    let mut catalan = UBig::ONE;
    for n in 0..3000usize {
        if n < 200 || n % 97 == 0 {
            assert_eq!(counted(n, &Rules::new()).0, catalan);
        }
        catalan = catalan * (4 * n + 2) / (n + 2);
    }
    assert_eq!(counted(1000, &rules("()", 2)).0, UBig::ONE << 999);
    // The last word's rank comes from a table, and the count from reflections.
    for depth in [1, 3, 17, 199] {
        let rules = rules("()[]", depth);
        assert_eq!(Natural(rank(&"[]".repeat(200), &rules).unwrap().0 + 1u8), counted(200, &rules));
    }
}

#[test]
fn random_long_words_are_valid_and_survive_ranking() {
    for (pairs, rules) in [(2000, Rules::new()), (700, rules("()[]{}", 700)), (300, rules("()[]", 5))] {
        for word in sample(pairs, &rules, 1).unwrap().take(3) {
            assert_eq!(check(&word, &rules), Ok(pairs));
            assert_eq!(unrank(pairs, &rank(&word, &rules).unwrap(), &rules).unwrap(), word);
        }
    }
}

#[test]
fn samples_are_uniform() {
    const EXPECTED: usize = 300;
    for (pairs, rules) in
        [(6, Rules::new()), (3, rules("()[]{}", 3)), (6, rules("()", 3)), (4, rules("()[]", 2))]
    {
        let mut seen: HashMap<String, usize> = list(pairs, &rules).unwrap().map(|word| (word, 0)).collect();
        for word in sample(pairs, &rules, 7).unwrap().take(EXPECTED * seen.len()) {
            *seen.get_mut(&word).unwrap() += 1;
        }
        let chi_squared = seen.values().map(|n| n.abs_diff(EXPECTED).pow(2)).sum::<usize>() / EXPECTED;
        let freedom = seen.len() - 1;
        assert!(chi_squared.abs_diff(freedom) < 4 * (2 * freedom).isqrt(), "{chi_squared} for {rules:?}");
    }
    assert_eq!(sample(0, &rules("()", 0), 1).unwrap().next().as_deref(), Some(""));
    assert_eq!(sample(1, &rules("()", 0), 1).unwrap().next(), None);
}

#[test]
fn a_fault_names_the_character_and_its_partner() {
    for (word, position, partner, message) in [
        ("([)]", 2, Some(1), "')' at character 3 does not match '[' at character 2"),
        ("())(", 2, None, "')' at character 3 closes nothing: no bracket is open"),
        ("([]", 3, Some(0), "'(' at character 1 is never closed"),
        ("((()))", 2, None, "'(' at character 3 nests deeper than 2"),
        ("(é)", 1, None, "'é' at character 2 is not one of the brackets ()[]"),
    ] {
        let fault = check(word, &rules("()[]", 2)).unwrap_err();
        assert_eq!((fault.position(), fault.partner(), &*fault.to_string()), (position, partner, message));
    }
}

#[test]
fn bad_input_and_sizes_past_a_limit_are_refused() {
    for kinds in ["", "(", "()(]", "||", "() []"] {
        assert_eq!(Rules::new().kinds(kinds).unwrap_err().kind(), ErrorKind::Input);
    }
    for number in ["", "-1", "+1", "1_000", "1e3", "0x10"] {
        assert!(number.parse::<Natural>().is_err(), "{number}");
    }
    let (plain, shallow) = (Rules::new(), rules("()", 10));
    for error in [
        count(10_000_001, &plain, &Options::new()).unwrap_err(),
        count(100_001, &shallow, &Options::new()).unwrap_err(),
        list(usize::MAX, &plain).unwrap_err(),
        sample(100_000_001, &plain, 0).unwrap_err(),
        sample(10_001, &shallow, 0).unwrap_err(),
        rank(&"()".repeat(100_001), &plain).unwrap_err(),
        unrank(100_001, &Natural(UBig::ONE << 128), &plain).unwrap_err(),
        Counters::new(1_000_001, &plain).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
    }
}

#[test]
fn long_work_can_be_cancelled() {
    let control = Control::new();
    control.cancel();
    let options = Options::new().control(&control);
    for rules in [Rules::new(), rules("()", 9)] {
        assert_eq!(count(100_000, &rules, &options).unwrap().end, End::Cancelled);
        assert_eq!(written(list(30, &rules).unwrap(), &options, 1000), (vec![], End::Cancelled));
    }
}
