//! The mean of random samples, and how far to trust it.

/// An estimated figure, and the range that holds the true one about 19 times in 20.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The best guess.
    pub value: f64,
    /// The range's lower end.
    pub low: f64,
    /// The range's upper end.
    pub high: f64,
}

impl Interval {
    pub(crate) fn exact(value: f64) -> Self {
        Interval { value, low: value, high: value }
    }

    pub(crate) fn at_least(self, known: f64) -> Self {
        self.map(|figure| figure.max(known))
    }

    pub(crate) fn times(self, factor: f64) -> Self {
        // A figure that has run off the scale stays there.
        self.map(|figure| if figure == f64::MAX { figure } else { (figure * factor).min(f64::MAX) })
    }

    fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Interval { value: change(self.value), low: change(self.low), high: change(self.high) }
    }
}

/// Running sums of non-negative values, in units of the largest so that their squares cannot overflow.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sample {
    len: u64,
    largest: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl Sample {
    pub(crate) fn add(&mut self, value: f64) {
        let value = value.min(f64::MAX);
        self.len += 1;
        if value > self.largest {
            let shrink = self.largest / value;
            (self.sum, self.sum_of_squares) = (self.sum * shrink, self.sum_of_squares * shrink * shrink);
            self.largest = value;
        }
        if value > 0.0 {
            let share = value / self.largest;
            (self.sum, self.sum_of_squares) = (self.sum + share, self.sum_of_squares + share * share);
        }
    }

    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    /// The mean, with its 95% interval. Fewer than two values set no upper end.
    pub(crate) fn interval(&self) -> Interval {
        if self.len < 2 || self.largest == f64::MAX {
            return Interval { value: self.largest, low: 0.0, high: f64::MAX };
        }
        let len = self.len as f64;
        let mean = self.sum / len;
        // Close to Student's t for 95%, which widens the range of a small sample.
        let errors = 1.96 + 2.4 / (len - 1.0) + 8.0 / (len - 1.0).powi(2);
        let margin = errors * ((self.sum_of_squares / len - mean * mean).max(0.0) / (len - 1.0)).sqrt();
        Interval { value: mean, low: (mean - margin).max(0.0), high: mean + margin }.times(self.largest)
    }
}
