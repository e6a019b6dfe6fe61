"""The debugger's command line."""

import argparse
import json
import os
import signal
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from turnback.debug import report
from turnback.debug.child import Job
from turnback.debug.exercises import NAMES
from turnback.debug.finding import UsageError

EPILOG = (
    "It runs the files' code with your rights, and is no sandbox. Exit status: 0 if the program is correct, "
    "1 if not, 2 for bad usage or if the debugger cannot tell, 3 if interrupted."
)


def _parser() -> argparse.ArgumentParser:
    description = "Runs a backtracking program on small inputs, and names its mistake."
    parser = argparse.ArgumentParser("turnback debug", description=description, epilog=EPILOG)
    add, either = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("files", metavar="FILE", type=Path, nargs="+", help="a program or a notebook, or a folder of them")
    either(
        "--problem",
        metavar="NAME",
        choices=NAMES,
        help=f"what it solves, if that is not found: {', '.join(NAMES)}",
    )
    either("--reference", metavar="REF", type=Path, help="a right solution of any exercise, with its INPUTS")
    add("--entry", metavar="NAME", help="the function to call, such as solve or Solution.solve")
    add("--fix", action="store_true", help="print the repair as a diff; the file is not changed")
    add("--html", metavar="OUT", type=Path, help="write the program's call tree as a page")
    add("--format", choices=["text", "json", "csv"], default="text")
    add("--threads", metavar="T", type=int, default=_cores(), help="files at a time; by default, one a core")
    return parser


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _files(paths: Sequence[Path], reference: Path | None) -> list[Path]:
    """A folder stands for the programs in it and below it, less hidden ones and the reference."""
    files = []
    for path in paths:
        found = sorted(
            file for file in path.rglob("*") if file.suffix in (".py", ".ipynb") and not file.is_dir()
        )
        found = [
            file
            for file in found
            if not any(part[0] == "." or part == "__MACOSX" for part in file.relative_to(path).parts)
        ]
        found = [file for file in found if not (reference and file.resolve() == reference.resolve())]
        if path.is_dir() and not found:
            raise UsageError(f"{path} holds no .py or .ipynb file")
        files += found or [path]
    return files


def _say(text: str, end: str = "\n") -> None:
    print(
        text.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding), end=end, flush=True
    )


def _extras(options: argparse.Namespace) -> list[str]:
    return ["problem"] * (not options.problem and not options.reference) + ["fix"] * options.fix


def _one(job: Job, options: argparse.Namespace) -> int:
    [file], out = options.files, options.html
    if out and out.exists() and any(out.samefile(read) for read in (file, options.reference) if read):
        raise UsageError("--html would overwrite the program")
    answer = job.answer_for(file)
    if "error" in answer:
        raise UsageError(answer["error"])
    row = report.row_of(answer, _extras(options))
    if options.format == "csv":
        _say(f"{report.csv_line(['file', *row])}\n{report.csv_line([str(file), *row.values()])}")
    elif options.format == "json":
        _say(json.dumps(row))
    else:
        _say(report.paragraph(file, row))
        if row.get("fix"):
            _say(answer["fix"], end="")
        elif options.fix and row["kind"] != "correct":
            print("no small repair made every answer right", file=sys.stderr)
    if page := report.page(answer):
        page.save(out)
    elif out:
        print(f"{out} is not written: there is no run to show", file=sys.stderr)
    return report.status_of(row)


def _many(job: Job, options: argparse.Namespace) -> int:
    if options.html:
        raise UsageError("--html takes one file")
    files = _files(options.files, options.reference)
    rows: list[report.Row] = []
    width = max(len(str(file)) for file in files)
    pool = ThreadPoolExecutor(options.threads)
    try:
        for file, answer in zip(files, pool.map(job.answer_for, files), strict=True):
            if answer.get("error", "").startswith(("the reference", "cannot read the reference")):
                raise UsageError(answer["error"])
            row = {"file": str(file), **report.row_of(answer, _extras(options))}
            if options.format == "csv":
                _say(f"{report.csv_line(row)}\n" * (not rows) + report.csv_line(row.values()))
            elif options.format == "json":
                _say(json.dumps(row))
            else:
                _say(f"{report.table_line(file, row, width)}\n{row.get('fix') or ''}", end="")
            rows.append(row)
    except KeyboardInterrupt:
        print(report.summary(rows, len(files)), file=sys.stderr)
        raise
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    print(report.summary(rows, len(files)), file=sys.stdout if options.format == "text" else sys.stderr)
    return max(map(report.status_of, rows))


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if options.threads < 1:
        parser.error("--threads must be at least 1")
    job = Job(options.problem, options.entry, options.reference, bool(options.html))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        is_class = len(options.files) > 1 or options.files[0].is_dir()
        return _many(job, options) if is_class else _one(job, options)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (UsageError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 3
    finally:
        job.stop()


if __name__ == "__main__":
    sys.exit(main())
