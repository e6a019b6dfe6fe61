"""The `turnback` command, as pip installs it."""

import signal
import sys

from turnback import _native


def main() -> int:
    """Run the command on this process's arguments and return its exit status."""
    if sys.argv[1:2] == ["debug"]:
        from turnback.debug.__main__ import main as debug

        return debug(sys.argv[2:])
    # Python's handler only sets a flag, which nothing reads while the command runs.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["turnback", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
