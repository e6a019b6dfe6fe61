"""The process in which the learner's program runs, which it may hang or kill. It answers in lines of JSON.

Before each risky step it sends the answer that would hold if that step killed it. The last line sent stands.
"""

import json
import os
import signal
import subprocess
import sys
import tokenize
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from turnback.debug.finding import Answer, Finding, found, unreadable

CPU_SECONDS = 30
WALL_SECONDS = 120
MEMORY_BYTES = 1 << 30
# The working folder must not come first, where a learner's `random.py` would hide Python's.
START = "import sys; sys.path.append(sys.path.pop(0)); from turnback.debug.child import serve; serve()"


@dataclass
class Job:
    """What is asked about each file."""

    problem: str | None
    entry: str | None
    reference: Path | None
    wants_recording: bool
    _children: "list[subprocess.Popen[bytes]]" = field(default_factory=list)
    _is_stopped: bool = False

    def answer_for(self, file: Path, text: str | None = None) -> Answer:
        request = {"problem": self.problem, "entry": self.entry, "wants_recording": self.wants_recording}
        try:
            if self.reference:
                request.update(reference=_read(self.reference), reference_name=str(self.reference))
        except (OSError, SyntaxError, ValueError) as error:
            return {"error": f"cannot read the reference: {error}"}
        try:
            request.update(name=str(file), text=_read(file) if text is None else text)
        except OSError as error:
            return {"error": str(error)}
        except (SyntaxError, ValueError) as error:
            return unreadable(error)
        return self._ask(json.dumps(request).encode())

    def stop(self) -> None:
        """Ends the work on every file, from any thread."""
        self._is_stopped = True
        for child in self._children:
            child.kill()

    def _ask(self, request: bytes) -> Answer:
        # Sets of strings keep their order from run to run, and NumPy starts no threads, which cost memory.
        environment = {**os.environ, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
        command, pipe = [sys.executable, "-B", "-c", START], subprocess.PIPE
        with subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment
        ) as child:
            self._children.append(child)
            try:
                output, _ = child.communicate(request, 0 if self._is_stopped else WALL_SECONDS)
                is_late = sys.platform != "win32" and -child.returncode in (signal.SIGXCPU, signal.SIGKILL)
            except subprocess.TimeoutExpired as expired:
                output, is_late = expired.stdout or b"", True
            finally:
                child.kill()
        try:
            last: Answer = json.loads(output.split(b"\n")[-2])
        except (IndexError, ValueError):
            return {"error": "the debugger's process ended without an answer"}
        if "running" not in last:
            return last
        what = "gave no answer within the time limit" if is_late else "ended the Python process"
        message = f"Called on a small input, {last['running']} {what}."
        return found(Finding("endless" if is_late else "crash", message=message), last["problem"])


def _read(file: Path) -> str:
    """As Python reads a program, but with its line ends kept, for a diff to match."""
    with file.open("rb") as stream:
        encoding, _ = tokenize.detect_encoding(stream.readline)
        stream.seek(0)
        return stream.read().decode(encoding)


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        for limit, most in (
            (resource.RLIMIT_CPU, CPU_SECONDS),
            (resource.RLIMIT_AS, MEMORY_BYTES),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError, OSError):  # A lower limit is in force, or the system has none.
                resource.setrlimit(limit, (most, most + bool(most)))


def serve() -> None:
    from turnback.debug.answer import answer

    request = json.load(sys.stdin)
    _limit_resources()
    sys.path += [
        str(Path(request[key]).resolve().parent) for key in ("name", "reference_name") if key in request
    ]
    # The program may write to the real standard output, past `sys.stdout`.
    with os.fdopen(os.dup(1), "w") as parent, open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), 1)

        def tell(message: Answer) -> None:
            print(json.dumps(message), file=parent, flush=True)

        tell(answer(**request, tell=tell))
    os._exit(0)  # Threads that the program started must not keep the process alive.
