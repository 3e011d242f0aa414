"""Compiles a source without running it.

It is given the source's copy, and the name to call that in an error.
"""

import sys
from importlib.util import decode_source

sys.tracebacklimit = 0
with open(sys.argv[1], "rb") as source:
    # Compiling the bytes themselves would pass a comment that is not UTF-8, and running would not.
    compile(decode_source(source.read()), sys.argv[2], "exec")
