"""A throwaway home with a sample project, in which real hooks are tried on made-up events.

They find no outside program there but git and the stand-ins.
"""

import json
import shlex
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from bellhop.base import fast_json, programs
from bellhop.client.event import Event
from bellhop.client.replies import Reply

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
        variables = [f"HOME={self.home}", f"PATH={self.tools}", "LANG=C.UTF-8", "COLUMNS=100"]
        bare = ["/usr/bin/env", "-i", *variables, *argv]
        return programs.run(bare, timeout=60, stdin=stdin, cwd=str(self.project))

    def output(self, script: str, *args: str, event: Event | None = None) -> str:
        stdin = json.dumps(event.as_sent()) if event else ""
        return self.run(*self.starter(script), *args, stdin=stdin).out.rstrip("\n")

    def reply(self, script: str, event: Event) -> Reply:
        return fast_json.load_object(self.output(script, event=event).encode())

    def stand_in(self, program: str, answers: dict[str, str]) -> Path:
        """Adds a program that prints the answer whose key is in its arguments.

        Returns the file in which it notes its last argument.
        """
        heard = self.tools / f"{program}.heard"
        heard.write_text("")
        lines = [
            "#!/bin/sh",
            "for last; do :; done",
            f'printf %s "$last" >{shlex.quote(str(heard))}',
        ]
        lines.append('case "$*" in')
        for sign, answer in answers.items():
            lines.append(f"*{shlex.quote(sign)}*) printf '%s\\n' {shlex.quote(answer)} ;;")
        (self.tools / program).write_text("\n".join([*lines, "esac\n"]), "utf-8")
        (self.tools / program).chmod(0o700)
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
