//! Numbers and times, as people read them.

/// A count with commas between its thousands.
pub(crate) fn grouped(count: impl Into<u128>) -> String {
    let count = count.into();
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}

/// A count in full if it is short, and otherwise its first three digits: `~2.62e21`.
#[cfg(feature = "cli")]
pub(crate) fn grouped_or_rounded(count: &crate::base::natural::Natural) -> String {
    if let Some(short) = count.to_u128().filter(|&count| count < 10u128.pow(15)) {
        return grouped(short);
    }
    let digits = count.to_string();
    format!("~{}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1)
}

/// A measure, to three digits: `0.00459`, `12.5`, `12,300,000` or `4.56e18`.
pub(crate) fn amount(value: f64) -> String {
    let short = format!("{value:.2e}");
    match short.parse().unwrap_or(value) {
        _ if value == f64::MAX => ">1e308".into(),
        1e10.. => short,
        value @ 100.0.. => grouped(value as u128),
        value @ 10.0.. => format!("{value:.1}"),
        value @ 1.0.. => format!("{value:.2}"),
        value => value.to_string(),
    }
}

/// An estimated count.
pub(crate) fn rounded(count: f64) -> String {
    if count < 100.0 { format!("{count:.0}") } else { amount(count) }
}

/// A time in the largest unit that fits: `840 µs`, `2.50 s`, `3.17e12 years`.
pub(crate) fn duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 6] =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min"), (1.0, "s"), (1e-3, "ms")];
    let (length, unit) = UNITS.into_iter().find(|&(length, _)| seconds >= length).unwrap_or((1e-6, "µs"));
    match seconds / length {
        _ if seconds == f64::MAX => ">1e308 s".into(),
        many @ 1e5.. => format!("{many:.2e} {unit}"),
        some => format!("{} {unit}", amount(some)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_short_at_every_scale() {
        assert_eq!([0.004591, 12.46, 99.99, f64::MAX].map(amount), ["0.00459", "12.5", "100", ">1e308"]);
        assert_eq!([0u64, 999, 1000, 19_173_961].map(grouped), ["0", "999", "1,000", "19,173,961"]);
        assert_eq!([0.2, 92.4, 12_345_678.0, 4.563e18].map(rounded), ["0", "92", "12,300,000", "4.56e18"]);
        assert_eq!(
            [0.00084, 2.5, 900.0, 1e17].map(duration),
            ["840 µs", "2.50 s", "15.0 min", "3.17e9 years"]
        );
    }
}
