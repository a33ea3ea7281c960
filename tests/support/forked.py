"""The lab in a process that has its libraries loaded already, which saves three seconds of each start."""

import atexit
import gc
import multiprocessing
import os
import runpy
import sys

# Nothing of this project, which each process loads for itself.
LIBRARIES = [
    "alembic.command",
    "htpy",
    "jsonschema",
    "langchain.agents",
    "langchain_openai",
    "markdown_it",
    "openai.resources.chat",
    "sqlalchemy.dialects.sqlite",
    "streamlit.web.cli",
    "uvicorn",
]

forks = multiprocessing.get_context("forkserver")
forks.set_forkserver_preload(LIBRARIES)


class ForkedLab(forks.Process):
    """`python -m toolcall_lab WORDS`, with as much of `Popen` as the tests use."""

    def __init__(self, words, *, cwd, env, log):
        super().__init__(target=_run, args=(words, cwd, env, log))
        self.start()

    def poll(self):
        return self.exitcode


def _run(words, cwd, env, log):
    gc.freeze()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    with log.open("a") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
    sys.argv[1:] = map(str, words)
    try:
        runpy.run_module("toolcall_lab", run_name="__main__")
    finally:
        atexit._run_exitfuncs()  # multiprocessing would skip them.
