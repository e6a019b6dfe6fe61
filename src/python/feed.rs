//! Lazy iterators. A thread works a bounded way ahead, so that the wait for an item can answer Ctrl-C.

use super::running::{check_end, check_signals};
use super::sudoku::Grid;
use super::variant::Variant;
use crate::base::parallel::lock;
use crate::{Control, End, Error, Options};
use pyo3::prelude::*;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// About how many numbers or characters may wait to be taken.
const BUFFERED: usize = 1 << 14;

#[derive(IntoPyObject)]
pub(super) enum Item {
    Columns(Vec<usize>),
    Word(String),
    Grid(Grid),
    Variant(Variant),
}

enum Message {
    Item(Item),
    End(Result<End, Error>),
}

#[pyclass(module = "turnback._native")]
pub(super) struct Feed {
    messages: Mutex<Receiver<Message>>,
    control: Control,
    end: Option<Result<End, Error>>,
}

impl Feed {
    /// `next` gives an item, of about `size` numbers, or else why there are no more. It must obey `options`.
    pub(super) fn start(
        options: &Options,
        size: usize,
        mut next: impl FnMut() -> Result<Item, Result<End, Error>> + Send + 'static,
    ) -> PyResult<Feed> {
        let (sender, messages) = mpsc::sync_channel(BUFFERED / (size + 16));
        thread::Builder::new().spawn(move || {
            let mut is_over = false;
            while !is_over {
                let message = next().map_or_else(Message::End, Message::Item);
                is_over = matches!(message, Message::End(_)) | sender.send(message).is_err();
            }
        })?;
        Ok(Feed { messages: Mutex::new(messages), control: options.control.clone(), end: None })
    }

    /// A feed of an iterator whose `end` says why it ran dry.
    pub(super) fn of<I: Iterator + Send + 'static>(
        options: &Options,
        size: usize,
        mut items: I,
        item: fn(I::Item) -> Item,
        end: fn(&I) -> Option<End>,
    ) -> PyResult<Feed> {
        Feed::start(options, size, move || {
            items.next().map(item).ok_or_else(|| Ok(end(&items).unwrap_or(End::Complete)))
        })
    }
}

#[pymethods]
impl Feed {
    /// The items that are ready, after waiting for one; none at the end.
    fn take(&mut self, py: Python<'_>) -> PyResult<Vec<Item>> {
        let mut items = Vec::new();
        if self.end.is_none() {
            py.detach(|| {
                let messages = lock(&self.messages);
                let first = loop {
                    match messages.recv_timeout(Duration::from_millis(50)) {
                        Ok(message) => break message,
                        // A thread that leaves without a word has panicked, and its list is not whole.
                        Err(RecvTimeoutError::Disconnected) => break Message::End(Ok(End::Cancelled)),
                        Err(RecvTimeoutError::Timeout) => {
                            check_signals().inspect_err(|_| self.control.cancel())?
                        }
                    }
                };
                for message in [first].into_iter().chain(messages.try_iter().take(BUFFERED / 16)) {
                    match message {
                        Message::Item(item) => items.push(item),
                        Message::End(end) => self.end = Some(end),
                    }
                }
                PyResult::Ok(())
            })?;
        }
        if let Some(end) = self.end.clone().filter(|_| items.is_empty()) {
            check_end(end?)?;
        }
        Ok(items)
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        self.control.cancel();
    }
}
