//! `count`, `list` and `sample`.

use super::{Size, word_line};
use crate::base::error::{Error, Result};
use crate::base::outcome::End;
use crate::cli::engine;
use crate::cli::long_run::LongRunOptions;
use crate::cli::options::{FormatOption, SearchOptions, SeedOption, TimeoutOption};
use crate::cli::output::{self, Status, note};
use crate::cli::session::Session;
use crate::cli::strategy::StrategyOption;
use crate::parens::{self, Language, Natural};
use crate::tools::Instance;
use clap::Args;
use std::io::{self, Write};

// What `count` and `list` both take.
#[derive(Args)]
struct Question {
    #[command(flatten)]
    size: Size,
    #[command(flatten)]
    strategy: StrategyOption<Language>,
    #[command(flatten)]
    search: SearchOptions,
}

#[derive(Args)]
pub(in crate::cli) struct Count {
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    long: LongRunOptions,
}

impl Count {
    pub(super) fn run(self) -> Result<Status> {
        let Count { question: Question { size, strategy, search }, long } = &self;
        let language = size.language()?;
        if let Some(strategy) = strategy.textbook(search)? {
            return engine::count(&language, strategy, long, search);
        } else if long.run()?.is_some() {
            return Err(Error::input(
                "checkpoints and shards need a search, such as --strategy counters; auto counts by a formula",
            ));
        }
        let session = Session::start()?;
        let count = || language.count_tuned(&session.options(search));
        // Working out the decimal digits of a huge count takes longer than counting.
        let digits = session.with_bar(|| count().map(|count| count.map(|found| found.to_string())))?;
        output::print_count(&digits, search)
    }
}

#[derive(Args)]
pub(in crate::cli) struct List {
    #[command(flatten)]
    question: Question,
    /// Start at the word with this index, from 0
    #[arg(long, value_name = "INDEX", allow_negative_numbers = true)]
    from: Option<Natural>,
}

impl List {
    pub(super) fn run(self) -> Result<Status> {
        let Question { size, strategy, search } = &self.question;
        let (language, is_json) = (size.language()?, search.format.is_json());
        if let Some(strategy) = strategy.textbook(search)? {
            if self.from.is_some() {
                return Err(Error::input(
                    "--from needs --strategy auto: a textbook search starts at its root",
                ));
            }
            return engine::list(&language, strategy, search, "", |word| word_line(word, is_json));
        }
        let from = self.from.unwrap_or_default();
        let words = parens::list(language.pairs, &language.rules)?.starting_at(&from)?;
        let session = Session::start()?;
        let out: Box<dyn Write> = if is_json {
            Box::new(AsJson(output::stdout(), Vec::new()))
        } else {
            Box::new(io::stdout().lock())
        };
        let listed = session.with_bar_beside_output(|| words.write_lines(out, &session.options(search)))?;
        let status = output::finish_listing(&listed, search)?;
        if listed.end.is_partial() {
            note(format_args!("to go on, use --from {}", from.0 + listed.found));
        }
        Ok(status)
    }
}

/// Turns lines of words into lines of JSON. It holds the start of a line until its end comes.
struct AsJson<W>(W, Vec<u8>);

impl<W: Write> Write for AsJson<W> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let AsJson(out, line) = self;
        for piece in text.split_inclusive(|&byte| byte == b'\n') {
            line.extend(piece);
            if let Some(word) = line.strip_suffix(b"\n") {
                out.write_all(word_line(&String::from_utf8_lossy(word), true).as_bytes())?;
                line.clear();
            }
        }
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[derive(Args)]
pub(in crate::cli) struct Sample {
    #[command(flatten)]
    size: Size,
    /// How many words to draw; they are independent, so one may come twice
    #[arg(long, value_name = "K", default_value_t = 1, allow_negative_numbers = true)]
    count: u64,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    timeout: TimeoutOption,
}

impl Sample {
    pub(super) fn run(self) -> Result<Status> {
        let mut words = parens::sample(self.size.pairs, &self.size.rules.rules()?, self.seed.or_draw()?)?;
        let session = Session::start()?;
        let watch = session.options_of(Default::default(), self.timeout).start();
        let (mut out, mut drawn) = (output::stdout(), 0);
        let end = session.with_bar_beside_output(|| {
            while drawn < self.count {
                if let Err(end) = watch.check() {
                    return Ok(end);
                }
                let Some(word) = words.next() else { return Ok(End::Complete) };
                out.write_all(word_line(&word, self.format.is_json()).as_bytes())?;
                drawn += 1;
                watch.report(drawn as f64 / self.count as f64);
            }
            io::Result::Ok(End::Limit)
        })?;
        out.flush()?;
        let search = SearchOptions { format: self.format, ..SearchOptions::default() };
        output::finish_listing(&watch.finish(drawn.into(), end), &search)
    }
}
