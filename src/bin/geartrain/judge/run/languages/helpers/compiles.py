"""Compiles a source without running it. It is given the name of a copy in the folder `named`."""

import os
import sys
from importlib.util import decode_source

sys.tracebacklimit = 0
# An error quotes its line from whichever file of that name is in the current folder.
os.chdir("named")
with open(sys.argv[1], "rb") as source:
    # Compiling the bytes themselves would pass a comment that is not UTF-8, and running would not.
    compile(decode_source(source.read()), sys.argv[1], "exec")
