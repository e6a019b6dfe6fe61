//! The labels of a drawn or saved table's rows and columns: `0 1 2`, `1 2 3` or `A B C`.

#[inline]
fn bare(label: &str) -> &str {
    if label.len() == 1 {
        return label;
    }
    let label = label.trim().trim_matches('"').trim_end_matches([':', ')']);
    label.strip_suffix(".0").unwrap_or(label)
}

pub(crate) fn is_first(label: &str) -> bool {
    matches!(bare(label), "0" | "1" | "A" | "a")
}

/// Whether `next` is the label after `label`. Letters may leave out the I.
pub(crate) fn follows(label: &str, next: &str) -> bool {
    match (bare(label).as_bytes(), bare(next).as_bytes()) {
        (b"H", b"J") | (b"h", b"j") => true,
        (&[letter], &[next]) if letter.is_ascii_alphabetic() => next == letter + 1,
        (&[digit @ b'0'..=b'8'], &[next]) => next == digit + 1,
        _ => bare(label).parse::<u32>().is_ok_and(|number| bare(next).parse() == Ok(u64::from(number) + 1)),
    }
}

/// Whether these count up from a first label.
pub(crate) fn count_up<'a>(mut labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut pairs = labels.clone().zip(labels.clone().skip(1));
    labels.next().is_some_and(is_first) && pairs.all(|(label, next)| follows(label, next))
}
