import importlib
import pkgutil
import re
import subprocess
import sys

import pytest
import typer

from bellhop import cli
from bellhop.cli import main
from tests.support import bellhop


def all_commands(command, words=()):
    yield words
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from all_commands(subcommand, (*words, name))


def test_the_list_has_every_verb_of_every_module():
    verbs, trials = {}, set()
    for found in pkgutil.iter_modules(cli.__path__):
        module = importlib.import_module(f"bellhop.cli.{found.name}")
        if hasattr(module, "try_app"):
            trials.add(found.name)
        if hasattr(module, "app"):
            root = typer.Typer()
            root.add_typer(module.app)
            verbs |= dict.fromkeys(typer.main.get_group(root).commands, found.name)
    assert (verbs, trials) == (main.COMMANDS, set(main.TRIALS))


def test_no_help_shows_a_python_type():
    for words in all_commands(typer.main.get_command(main.build())):
        shown = bellhop(*words, "--help").stdout
        assert " ".join(["Usage: bellhop", *words]) in shown
        assert not re.search(r"<(bool|str|int|float|list|path)|\[\[", shown, re.IGNORECASE), shown


@pytest.mark.parametrize("verb", ["explain", "config", "log"])
def test_a_verb_loads_no_other(verb):
    script = f"import sys; from bellhop.cli import main; main.build({verb!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert f"bellhop.cli.{verb}" in loaded.split()
    assert {"bellhop.cli.install", "rich", "sh", "slack_sdk"}.isdisjoint(loaded.split())
