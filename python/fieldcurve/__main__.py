"""The `fieldcurve` command."""

import signal
import sys

from ._native import command


def main() -> int:
    # Python's handler would only take note of Ctrl-C, and wait for the command to end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command(["fieldcurve", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
