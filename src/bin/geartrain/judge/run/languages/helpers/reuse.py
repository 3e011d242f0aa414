"""Runs a solution once for each byte from its link, and answers with its exit code.

A solution that imports only plain modules runs here, and what it changed is put back. Any other
runs in a fork, where there is one. Either way, the standard modules that it imports are loaded once.
"""

from __future__ import annotations

import ast
import atexit
import builtins
import gc
import io
import os
import sys
from types import CodeType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from threading import Thread
    from typing import IO, Any

SCRIPT = os.path.abspath(sys.argv[1])
FOLDER = os.getcwd()
# These keep no state but their own names, and reach nothing outside the interpreter.
PLAIN = """array bisect collections copy dataclasses enum fractions functools heapq itertools json
math operator pprint queue re string sys textwrap time typing"""
# These do something as they load, which each test must see.
NOISY = {"antigravity", "this", "__hello__"}
# How much deeper than a script's own code the solution starts.
OWN_FRAMES = 4
LAST_COMPILED: dict[bytes, CodeType] = {}


def stream_of(descriptor: int, mode: str) -> IO[Any]:
    return open(descriptor, mode, encoding="utf-8", closefd=False)


def run(code: CodeType) -> int:
    """Does what the interpreter does with a script, to its very end."""
    script = sys.modules["__main__"] = ModuleType("__main__")
    script.__file__ = SCRIPT
    streams = [stream_of(0, "r"), stream_of(1, "w"), stream_of(2, "w")]
    for name, stream in zip(["stdin", "stdout", "stderr"], streams):
        vars(sys).update({name: stream, f"__{name}__": stream})
    sys.setrecursionlimit(1000 + OWN_FRAMES)
    status = 0
    try:
        exec(code, vars(script))  # noqa: S102
    except SystemExit as request:
        status = (
            request.code & 255 if isinstance(request.code, int) else int(request.code is not None)
        )
    except BaseException:  # noqa: BLE001
        sys.__excepthook__(*sys.exc_info())
        status = 1

    while "threading" in sys.modules and (threads := other_threads(daemon=False)):
        threads[0].join()
    atexit._run_exitfuncs()
    for output in [sys.stdout, sys.stderr, *streams[1:]]:
        try:
            output.flush()
        except (AttributeError, ValueError):
            pass
    # Files that it never closed are flushed as they are dropped.
    vars(script).clear()
    gc.collect()
    return status


def other_threads(daemon: bool) -> list[Thread]:
    import threading

    others = set(threading.enumerate()) - {threading.current_thread()}
    return [thread for thread in others if thread.daemon == daemon]


def run_in_fork(code: CodeType) -> int:
    if sys.platform == "win32":
        raise NotImplementedError
    child = os.fork()
    if child == 0:
        os._exit(run(code))
    return int(os.waitpid(child, 0)[1] != 0)


def run_here(code: CodeType, modules: list[ModuleType]) -> int:
    descriptors = [os.dup(number) for number in range(3)]
    tables = [(table, table.copy()) for table in (sys.modules, *map(vars, modules))]
    path = sys.path[:]
    status = run(code)
    if "threading" in sys.modules and other_threads(daemon=True):
        os._exit(1)

    for table, before in tables:
        for name in table.keys() - before.keys():
            del table[name]
        table.update(before)
    sys.path[:] = path
    for number, copy in enumerate(descriptors):
        os.dup2(copy, number)
        os.close(copy)
    os.chdir(FOLDER)
    return status


def read_script() -> bytes:
    """The search for a fix writes another edit over the script before each test."""
    with open(SCRIPT, "rb") as file:
        return file.read()


def compiled(source: bytes) -> CodeType | None:
    if source not in LAST_COMPILED:
        LAST_COMPILED.clear()
        try:
            LAST_COMPILED[source] = compile(source, SCRIPT, "exec", dont_inherit=True)
        except SyntaxError:
            return None
    return LAST_COMPILED[source]


def imports(source: bytes) -> set[str]:
    names: set[str] = set()
    for node in ast.walk(ast.parse(source if compiled(source) else "")):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names.add(node.module or ".")
    return names


def load_standard(names: set[str]) -> None:
    """Loads those that come with Python. Any other module could read the input as it loads."""
    path = sys.path[:]
    sys.path[:] = [it for it in path if "-packages" not in it and not it.startswith(FOLDER)]
    for name in sorted(names - NOISY):
        try:
            __import__(name)
        except (ImportError, ValueError):
            pass
    sys.path[:] = path


def load_what_reports_a_crash() -> None:
    """Newer Pythons load several modules for their first report, which is too slow to repeat."""
    stderr, sys.stderr = sys.stderr, io.StringIO()
    try:
        exec(compile("unknown_name", SCRIPT, "exec"), {})  # noqa: S102
    except NameError:
        sys.__excepthook__(*sys.exc_info())
    sys.stderr = stderr


def open_link(word: str) -> tuple[Callable[[], bytes], Callable[[bytes], object]]:
    """Gives a way to hear a byte and a way to say one, through two pipes or a port."""
    if "," in word:
        heard, said = map(int, word.split(","))
        return lambda: os.read(heard, 1), lambda byte: os.write(said, byte)
    # Every module that is loaded makes each fork slower, and `socket` loads twenty.
    import _socket

    link = _socket.socket()
    link.connect(("127.0.0.1", int(word)))
    link.sendall(os.environ.pop("GEARTRAIN_SECRET").encode())
    return lambda: link.recv(1), link.sendall


def serve(link: str) -> None:
    hear, say = open_link(link)
    imported, plain = imports(read_script()), set(PLAIN.split())
    sys.argv, sys.path[0] = sys.argv[1:2], FOLDER
    forks = hasattr(os, "fork") and not imported <= plain
    load_standard(imported if forks else imported & plain)
    modules = [builtins, sys, *map(__import__, imported & plain)]
    if hasattr(gc, "freeze"):
        gc.freeze()
    say(bytes(1))
    has_failed = False
    while hear():
        code = compiled(read_script())
        status = 1 if code is None else run_in_fork(code) if forks else run_here(code, modules)
        if status and not has_failed:
            has_failed = True
            load_what_reports_a_crash()
        say(bytes([status]))


serve(sys.argv[2])
