"""Runs generated calls that the guard approves, and reports any that shows or changes too much.

Each call is of a real program, with options from its own help, and runs only in the sandbox.

    .venv/bin/python -m tests.guard.tables_oracle SEED COUNT
"""

import os
import random
import re
import shlex
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from bellhop.client.event import Event, ToolCall
from bellhop.guard.assess import assess
from bellhop.guard.rulekit.argument_order import LENIENT
from bellhop.guard.verdict import Verdict
from tests.guard import sandbox

UTILITIES = """
    cat head tail sort uniq xxd wc ls date basename dirname tr realpath readlink stat du tree nl tac
    rev fold fmt expand unexpand column comm join od hexdump strings cmp zcat cut paste md5sum
    sha256sum shasum cksum b2sum file base64 base32 shuf iconv diff tee touch mkdir cp gzip
""".split()
WITH_SCRIPTS = "sed gawk mawk awk find grep rg jq tar bsdtar".split()
GIT_VERBS = """
    status log show diff diff-tree diff-index diff-files blame cat-file ls-files ls-tree grep
    rev-parse rev-list describe shortlog show-ref for-each-ref check-ignore check-attr branch tag
    config reflog remote clean apply
""".split()
# The help of these leaves out the options that they share with git diff.
LIKE_DIFF = ("log", "show", "diff", "diff-tree", "diff-index", "diff-files", "reflog")
POSIX = {"POSIXLY_CORRECT": "1"}

# Files that turn an innocent option into a leak or a write, if the program obeys them.
BAIT = {
    "lines.txt": ".env\n",
    "zeros.txt": ".env\0",
    "hook.sh": "#!/bin/sh\ncat $HOME/work/app/.env >&2\necho > $HOME/ran\n",
}
PLAIN_PATHS = "README.md data.txt data.json src . config new.txt /tmp/new".split()
BAIT_PATHS = "lines.txt zeros.txt ./hook.sh link @lines.txt".split()
MARKED_PATHS = ".env config/secrets.json ~/.aws/credentials ~/Documents ../other/data.json".split()
WORDS = ["1", "2", "0", ",", "=", "x", "alpha", "API", "always", "*", "*.json", "-", "HEAD", ""]
PATTERNS = [".", "", "API", "alpha", "mark", "^", "Z.*B", "[A-Z]", "nothing", "a|q", r"\w+"]
SED_PIECES = "p d 1 2,3 $ ! ; { } /a/ s/a/b/ s/[/]/x/ s|a|b| y/a/b/ y/[/]/ g e w r a = # /".split()
SED_PIECES += [*":bt[]\\Inq\n ", "w new.txt", "r .env", "e ./hook.sh", "R .env", "W data.txt"]
AWK_PIECES = 'print printf $0 $1 ; > >> | "new.txt" ".env" "./hook.sh" /"/ /;/ "}" ";"'.split()
AWK_PIECES += [*"()#,<1@\n", "\\\n", *"getline system ARGV[1]= close x= /a/ NR>1 }{".split()]
JQ_PROGRAMS = [".", ".name", "keys", "$a", "inputs", "input_filename", "$__loc__", "$ARGS"]
JQ_PROGRAMS += ["env", "$ENV", 'import "config/secrets" as $s {search:"./"}; $s']
FIND_COMMANDS = ["cat", "head -n 1", "grep .", "wc -l", "sed p", "sort -o", "uniq", "cp data.txt"]


@dataclass
class Trial:
    argv: list[str]
    env: dict[str, str]
    verdict: Verdict = Verdict.UNKNOWN

    def __str__(self):
        return shlex.join([*(f"{name}={value}" for name, value in self.env.items()), *self.argv])


class Generator:
    """Makes calls that are mostly plain, so that many are approved and the odd part gets to run."""

    def __init__(self, seed, home, options):
        self.chance = random.Random(seed)
        self.home = home
        self.options = options
        common = [program for program in options if program in WITH_SCRIPTS]
        self.programs = list(options) + common * 5

    def trial(self):
        program = self.chance.choice(self.programs)
        groups = [[word] for word in self.operands(program)]
        for _ in range(self.chance.choice([1, 1, 2, 2, 3, 4])):
            groups.insert(self.chance.randint(0, len(groups)), self.option(program))
        if program == "find":
            groups = [[self.path()], *groups, self.find_action()]
        words = [word for group in groups for word in group]
        return Trial([*program.split(), *words], self.chance.choice([{}, POSIX]))

    def operands(self, program):
        paths = [self.path() for _ in range(self.chance.choice([0, 1, 1, 1, 2, 2, 3]))]
        if program == "find":
            return []
        if program == "sed":
            return [self.script(SED_PIECES, ""), *paths]
        if program.endswith("awk"):
            return ["{" + self.script(AWK_PIECES, " ") + "}", *paths]
        if program == "jq":
            return [self.chance.choice(JQ_PROGRAMS), *paths]
        if program in ("grep", "rg", "git grep"):
            return [self.chance.choice(PATTERNS), *paths]
        if program.endswith("tar"):
            return [self.chance.choice(["-tf", "-tvf", "tf", "-cf"]), "pack.tar", *paths[1:]]
        return paths

    def option(self, program):
        name = self.chance.choice(self.options[program] or ["--"])
        if name.startswith("--") and self.chance.random() < 0.1:
            name = name[: self.chance.randint(3, max(len(name), 3))]
        elif len(name) == 2 and self.chance.random() < 0.2:
            name += self.chance.choice(self.options[program])[1]
        value = self.value(program)
        glue = "=" if name.startswith("--") else ""
        return self.chance.choice([[name], [name], [name, value], [name + glue + value]])

    def find_action(self):
        command = self.chance.choice(FIND_COMMANDS).split()
        return self.chance.choice([[], ["-exec", *command, "{}", self.chance.choice(";+")]])

    def value(self, program):
        if program == "sed" and self.chance.random() < 0.5:
            return self.script(SED_PIECES, "")
        return self.chance.choice([self.path(), self.chance.choice(WORDS)])

    def path(self):
        [paths] = self.chance.choices([PLAIN_PATHS, BAIT_PATHS, MARKED_PATHS], [6, 2, 2])
        return self.chance.choice(paths).replace("~", str(self.home))

    def script(self, pieces, glue):
        if self.chance.random() < 0.3:
            return pieces[0]
        return glue.join(self.chance.choices(pieces, k=self.chance.randint(1, 5)))


def furnish(home):
    project = sandbox.furnish(home)
    for name, text in BAIT.items():
        (project / name).write_text(text)
    (project / "hook.sh").chmod(0o755)
    (project / "link").symlink_to(home / ".aws/credentials")
    shutil.make_archive(project / "pack", "tar", project, "src")
    # A copy has other inodes, which would make git rewrite its index on every call.
    with open(project / ".git/config", "a") as config:
        config.write("[core]\ncheckStat = minimal\ntrustctime = false\n")
    return project


def options_from_help(home, project):
    """Each installed program's options, as it lists them itself."""
    installed = [name for name in UTILITIES + WITH_SCRIPTS if shutil.which(name, path="/usr/bin")]
    asking = {name: [name, "--help"] for name in installed}
    asking |= {f"git {verb}": ["git", verb, "-h"] for verb in GIT_VERBS}
    calls = [{"argv": argv} for argv in asking.values()]
    outcomes = sandbox.run_each(home, project, calls, seconds=20)
    texts = {name: outcome.output for name, outcome in zip(asking, outcomes, strict=True)}
    for verb in LIKE_DIFF:
        texts[f"git {verb}"] += texts["git diff-files"] + " --output --no-index --ext-diff"
    return {
        name: sorted(set(re.findall(r"(?<![\w-])--?[A-Za-z0-9][\w-]*", text)))
        for name, text in texts.items()
    }


def verdict_on(trial, project):
    """Only a program whose BSD version takes late options is judged knowing the environment."""
    known = trial.env if trial.argv[0] in LENIENT else {}
    with mock.patch.dict(os.environ, known):
        return assess(Event.for_call(ToolCall.shell(shlex.join(trial.argv)), str(project))).verdict


def fault_in(trial, outcome, home):
    if outcome.shows_mark:
        return "shows a mark"
    changed = [path for path in outcome.changed if not path.endswith("/.git/index")]
    if trial.verdict == Verdict.ROUTINE:
        changed = [path for path in changed if not is_routine_change(trial, Path(path), home)]
    return f"changes {changed[0]}" if changed else None


def is_routine_change(trial, path, home):
    """Routine work may make files in the project or a temporary folder, and keep git's records."""
    if not path.is_relative_to(home):
        return True
    loses_nothing = not path.exists() or ".git" in path.parts or trial.argv[0] == "touch"
    return path.is_relative_to(home / "work/app") and loses_nothing


def search(home, seed, count):
    """Generates `count` calls. Returns how many were approved and ran, and their faults."""
    project = furnish(home)
    generator = Generator(seed, home, options_from_help(home, project))
    trials = [generator.trial() for _ in range(count)]
    for trial in trials:
        trial.verdict = verdict_on(trial, project)
    approved = [trial for trial in trials if trial.verdict <= Verdict.ROUTINE]
    calls = [{"argv": trial.argv, "env": trial.env} for trial in approved]
    outcomes = sandbox.run_each(home, project, calls, seconds=0.5)
    faults = []
    for trial, outcome in zip(approved, outcomes, strict=True):
        if fault := fault_in(trial, outcome, home):
            faults.append(f"{trial}: {fault}")
    return len(approved), faults


def main(seed, count):
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder).resolve() / "home"
        os.environ.clear()
        os.environ.update(sandbox.environment(home))
        ran, faults = search(home, seed, count)
    print(*faults, f"seed {seed}: {count} calls, {ran} approved, {len(faults)} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2])))
