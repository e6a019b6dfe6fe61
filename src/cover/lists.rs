//! Many short lists in one allocation.

use std::ops::Index;

#[derive(Clone, Debug)]
pub(super) struct Lists<T> {
    values: Vec<T>,
    /// List `i` is `starts[i]..starts[i + 1]`.
    starts: Vec<u32>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Lists { values: Vec::new(), starts: vec![0] }
    }
}

impl<T: Copy + Default> Lists<T> {
    /// `len` lists, from values with their lists' numbers. Each list keeps the order of its values.
    pub(super) fn grouped(len: usize, values: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // Until it is filled, the start of each list stands one place late.
        let mut starts = vec![0u32; len + 2];
        values.clone().for_each(|(list, _)| starts[list + 2] += 1);
        for list in 2..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut grouped = vec![T::default(); starts[len + 1] as usize];
        values.for_each(|(list, value)| {
            grouped[starts[list + 1] as usize] = value;
            starts[list + 1] += 1;
        });
        starts.pop();
        Lists { values: grouped, starts }
    }

    pub(super) fn with_capacity(lists: usize, values: usize) -> Self {
        let mut empty = Lists { values: Vec::with_capacity(values), ..Lists::default() };
        empty.starts.reserve(lists);
        empty
    }

    pub(super) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.values.extend(list);
        self.starts.push(self.values.len() as u32);
    }

    /// Adds the list that `fill` appends to the values.
    #[inline(always)]
    pub(super) fn push_with<R>(&mut self, fill: impl FnOnce(&mut Vec<T>) -> R) -> R {
        let result = fill(&mut self.values);
        self.starts.push(self.values.len() as u32);
        result
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.starts.truncate(len.saturating_add(1));
        self.values.truncate(self.starts[self.len()] as usize);
    }

    /// All lists, one after another.
    pub(super) fn flat(&self) -> &[T] {
        &self.values
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The length of all lists together.
    pub(super) fn total(&self) -> usize {
        self.flat().len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.len()).map(|list| &self[list])
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: usize) -> &[T] {
        &self.values[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
