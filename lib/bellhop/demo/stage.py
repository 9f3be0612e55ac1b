"""A throwaway home with a sample project, where hooks find no outside program but git and the stand-ins."""

import json
import shlex
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from bellhop.base import programs, transcript

Starter = Callable[[str], list[str]]  # Gives the command line that runs a script from bin/.


class Stage(NamedTuple):
    home: Path
    starter: Starter

    @property
    def project(self) -> Path:
        return self.home / "work/shop"

    @property
    def tools(self) -> Path:
        return self.home / "tools"

    def run(self, *argv: str, stdin: str = "") -> programs.Result:
        variables = {"HOME": self.home, "PATH": self.tools, "LANG": "C.UTF-8", "COLUMNS": 100}
        bare = ["/usr/bin/env", "-i", *(f"{name}={value}" for name, value in variables.items())]
        return programs.run([*bare, *argv], timeout=60, stdin=stdin, cwd=str(self.project))

    def output(self, script: str, **event: Any) -> str:
        sent = json.dumps({"cwd": str(self.project), **event})
        return self.run(*self.starter(script), stdin=sent).out.rstrip("\n")

    def reply(self, script: str, **event: Any) -> dict[str, Any]:
        return transcript.parse(self.output(script, **event).encode())

    def stand_in(self, program: str, answers: dict[str, str]) -> Path:
        """A program that prints the answer whose key is in its arguments. Returns the file of its last argument."""
        heard = self.tools / f"{program}.heard"
        cases = [f"*{shlex.quote(sign)}*) printf '%s\\n' {shlex.quote(answer)} ;;" for sign, answer in answers.items()]
        lines = ["#!/bin/sh", "for last; do :; done", f'printf %s "$last" >{shlex.quote(str(heard))}']
        (self.tools / program).write_text("\n".join([*lines, 'case "$*" in', *cases, "esac\n"]), "utf-8")
        (self.tools / program).chmod(0o700)
        heard.write_text("")
        return heard


@contextmanager
def set_up(starter: Starter) -> Iterator[Stage]:
    with tempfile.TemporaryDirectory(prefix="bellhop-samples-", ignore_cleanup_errors=True) as home:
        stage = Stage(Path(home).resolve(), starter)
        stage.project.mkdir(parents=True)
        stage.tools.mkdir()
        (stage.project / "Makefile").write_text("test:\n\tpytest\n")
        if git := shutil.which("git"):
            (stage.tools / "git").symlink_to(git)
            stage.run("git", "init", "--quiet", "--initial-branch=fix-login")
        yield stage
