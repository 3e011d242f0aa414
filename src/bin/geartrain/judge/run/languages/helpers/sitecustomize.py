"""Python loads this before a solution, which runs as a copy in the folder of its test."""

import builtins
import io
import os
import sys

# Copies of its own modules come last, so that a stray `copy.py` does not hide the standard one.
sys.path.append(os.path.abspath("modules"))

if os.name == "nt":
    plain_open = io.open

    def open_as_on_linux(file: object, *args: object, **options: object) -> object:
        if file in ("/dev/stdin", "/dev/stdout"):
            file = os.dup(0 if file == "/dev/stdin" else 1)
        return plain_open(file, *args, **options)  # type: ignore[call-overload]

    builtins.open = io.open = open_as_on_linux  # type: ignore[assignment]
