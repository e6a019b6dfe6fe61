//! `count`, `list` and `sample`.

use super::{Size, word_line};
use crate::base::error::{Error, Result};
use crate::base::options::{Options, Watch};
use crate::base::outcome::{End, Outcome};
use crate::base::threads::abandonable;
use crate::cli::engine;
use crate::cli::long_run::LongRunOptions;
use crate::cli::options::{FormatOption, SearchOptions, SeedOption, TimeoutOption};
use crate::cli::output::{self, Status, note};
use crate::cli::session::Session;
use crate::cli::strategy::StrategyOption;
use crate::parens::{self, Language, Natural, QUICK_PAIRS};
use crate::tools::Instance;
use clap::Args;
use std::io::{self, Write};

/// Above this, one word or the digits of a count take long enough to be worth a thread.
const SLOW_PAIRS: usize = 200_000;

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
        let options = session.options(search);
        let watch = options.start();
        let digits = session.with_bar(|| {
            let Outcome { found, end, stats } = language.count_tuned(&options)?;
            // Working out the decimal digits of a huge count takes longer than counting.
            Result::Ok(match abandonable(&watch, size.pairs > SLOW_PAIRS, move || found.to_string()) {
                Ok(digits) => Outcome::new(digits, end, stats),
                Err(end) => watch.finish("0".into(), end),
            })
        })?;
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
        let (session, start) = (Session::start()?, from.clone());
        let options = session.options(search);
        let words = move || parens::list(language.pairs, &language.rules)?.starting_at(&start);
        let listed = session.with_bar_beside_output(|| {
            let watch = options.start();
            let words = match abandonable(&watch, size.pairs > QUICK_PAIRS, words) {
                Ok(words) => words?,
                Err(end) => return Ok(watch.finish(0, end)),
            };
            if size.pairs > SLOW_PAIRS {
                return write_each(words, true, is_json, options.limit, &watch);
            }
            let out: Box<dyn Write> = if is_json {
                Box::new(AsJson(output::stdout(), Vec::new()))
            } else {
                Box::new(io::stdout().lock())
            };
            let timeout = options.timeout.map(|time| time.saturating_sub(watch.elapsed()));
            words.write_lines(out, &Options { timeout, ..options })
        })?;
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
        let (pairs, rules, seed) = (self.size.pairs, self.size.rules.rules()?, self.seed.or_draw()?);
        let session = Session::start()?;
        let watch = session.options_of(Default::default(), self.timeout).start();
        let words = move || parens::sample(pairs, &rules, seed);
        let drawn =
            session.with_bar_beside_output(|| match abandonable(&watch, pairs > QUICK_PAIRS, words) {
                Ok(words) => {
                    write_each(words?, pairs > SLOW_PAIRS, self.format.is_json(), Some(self.count), &watch)
                }
                Err(end) => Ok(watch.finish(0, end)),
            })?;
        output::finish_listing(&drawn, &SearchOptions { format: self.format, ..SearchOptions::default() })
    }
}

/// Writes words one by one, each whole, and stops on time even if each `is_long` in the making.
fn write_each(
    words: impl Iterator<Item = String> + Send + 'static,
    is_long: bool,
    is_json: bool,
    limit: Option<u64>,
    watch: &Watch,
) -> Result<Outcome<u128>> {
    let (mut words, mut out, mut written) = (Box::new(words), output::stdout(), 0);
    let end = loop {
        if limit == Some(written) {
            break End::Limit;
        }
        let next = move || words.next().map(|word| (word_line(&word, is_json), words));
        let (line, rest) = match watch.check().and_then(|()| abandonable(watch, is_long, next)) {
            Ok(Some(next)) => next,
            ended => break ended.err().unwrap_or(End::Complete),
        };
        out.write_all(line.as_bytes())?;
        (words, written) = (rest, written + 1);
        limit.iter().for_each(|&limit| watch.report(written as f64 / limit as f64));
    };
    out.flush()?;
    Ok(watch.finish(written.into(), end))
}
