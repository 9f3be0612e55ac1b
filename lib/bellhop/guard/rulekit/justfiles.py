"""Reads a justfile well enough to list the shell commands that a recipe would run.

It knows dependencies, aliases, imports, modules, and variables made of texts and other variables.
"""

import os

from bellhop.guard.rulekit import task_bodies, task_files
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.task_files import Task

USUAL_FILES = "justfile Justfile JUSTFILE .justfile"
MODULE_FILES = ("{}.just", "{}/mod.just", "{}/justfile")
MAX_FILES = 20
MAX_VALUE = 30_000
QUOTES = "'\"`"


class Justfile:
    """The recipes of a file, and of the files that it brings in."""

    def __init__(self, call: Call, file: str) -> None:
        self.recipes: dict[str, Task] = {}
        self.default = ""
        self.backticks: list[str] = []  # They run whichever recipe is asked for.
        self._call = call
        self._files: list[str] = []
        self._variables = {
            "justfile_directory()": os.path.dirname(file),
            "justfile_dir()": os.path.dirname(file),
            "invocation_directory()": call.cwd,
            "home_directory()": call.context.places.home,
            "home_dir()": call.context.places.home,
            "just_executable()": "just",
        }
        self._read(file, os.path.dirname(file), module="")

    def _read(self, file: str, folder: str, module: str) -> None:
        if file in self._files or len(self._files) >= MAX_FILES:
            return
        self._files.append(file)
        blocks = _blocks(task_files.read(self._call, file))
        for heading, _ in blocks:  # A variable may be set below the recipe that uses it.
            if _is_assignment(heading):
                self._assign(heading, folder, module)
        for heading, body in blocks:
            keyword, *rest = _words(heading) or [""]
            if _is_assignment(heading):
                continue
            if ":" in rest:
                self._add_recipe([keyword, *rest], body, folder, module)
            elif rest:
                self._bring_in(keyword.rstrip("?"), rest, file, folder, module)

    def _bring_in(self, keyword: str, rest: list[str], file: str, folder: str, module: str) -> None:
        beside = os.path.dirname(file)
        named = [word.strip(QUOTES) for word in rest if word[0] in QUOTES]
        if keyword == "import" and named:
            self._read(os.path.join(beside, named[0]), folder, module)
        elif keyword == "mod":
            for name in named or [form.format(rest[0]) for form in MODULE_FILES]:
                path = os.path.join(beside, name)
                if os.path.isfile(path):
                    self._read(path, os.path.dirname(path), f"{module}{rest[0]}::")

    def _assign(self, line: str, folder: str, module: str) -> None:
        left, _, expression = line.partition(":=")
        *keywords, name = left.split()
        words = _words(expression)
        if keywords == ["alias"]:
            self.recipes[module + name] = Task(folder)
            self.recipes[module + name].needs = [module + word for word in words]
        elif keywords != ["set"]:
            self.backticks += [word.strip("`") for word in words if word[0] == "`"]
            self._variables[name] = self._value_of(words)

    def _value_of(self, words: list[str]) -> str:
        """Texts and variables, joined by + or /."""
        if words[:1] in (["env"], ["env_var"], ["env_var_or_default"]) and ")" in words:
            end = words.index(")")
            return self._inherited(words[2:end]) + self._value_of(words[end + 1 :])
        value = ""
        for word in words:
            if word[0] in "'\"" or word == "/":
                value += word.strip(QUOTES)
            elif word != "+":
                value += self._variables.get(word, task_bodies.UNREAD)
        return value[:MAX_VALUE]

    def _inherited(self, arguments: list[str]) -> str:
        """The value of env("NAME") or env("NAME", "default")."""
        if "," in arguments:
            return self._value_of(arguments[arguments.index(",") + 1 :])
        return "${" + "".join(arguments).strip(QUOTES) + "}"

    def _add_recipe(self, words: list[str], body: list[str], folder: str, module: str) -> None:
        self._call.context.budget.check()
        name = module + words[0].lstrip("@")
        colon = words.index(":")
        known = dict(self._variables)
        for at in range(2, colon - 1):
            if words[at] == "=":  # A parameter's default.
                known[words[at - 1].lstrip("*+$")] = self._value_of([words[at + 1]])
        recipe = self.recipes.setdefault(name, Task(folder))
        recipe.needs += [module + word for word in words[colon + 1 :]]
        recipe.commands += [task_files.fill_in(text, known) for text in _commands(body)]
        self.default = self.default or name


def examine(call: Call, named_files: list[str], names: list[str]) -> None:
    """Examines the recipes with these names, or else the default one."""
    for file in named_files or task_files.find(call, USUAL_FILES):
        justfile = Justfile(call, file)
        task_bodies.examine(call, "justfile", justfile.backticks, os.path.dirname(file))
        # `just web test` may be the recipe web::test.
        for name in dict.fromkeys([*names, "::".join(names[:2]) or justfile.default]):
            task_files.examine(call, justfile.recipes, name)


def _blocks(text: str) -> list[tuple[str, list[str]]]:
    """Each line that starts at the margin, with the indented lines below it."""
    blocks: list[tuple[str, list[str]]] = [("", [])]
    for line in text.replace("\\\n", " ").split("\n"):
        if line[:1].isspace():
            blocks[-1][1].append(line.strip())
        elif line and not line.startswith(("#", "[")):
            blocks.append((line, []))
    return blocks


def _is_assignment(line: str) -> bool:
    left, operator, _ = line.partition(":=")
    return bool(operator and left.split()) and set(left).isdisjoint(":=#" + QUOTES)


def _commands(body: list[str]) -> list[str]:
    """Each line has a shell of its own, unless the recipe is a script."""
    lines = [line for line in body if line]
    if not lines or not lines[0].startswith("#!"):
        return [line.lstrip("@-") for line in lines]
    if any(word.endswith("sh") for word in lines[0].split()):
        return ["\n".join(lines[1:])]
    return []


def _words(line: str) -> list[str]:
    """A line's names, quoted texts and signs, up to its comment."""
    words = []
    at = 0
    while at < len(line) and line[at] != "#":
        end = _end_of_word(line, at)
        if not line[at].isspace():
            words.append(line[at:end])
        at = end
    return words


def _end_of_word(line: str, start: int) -> int:
    if line[start] in QUOTES:
        return line.find(line[start], start + 1) + 1 or len(line)
    end = start
    while end < len(line) and (line[end].isalnum() or line[end] in "_-@?"):
        end += 1
        if line.startswith(("::", "()"), end):
            end += 2
    return max(end, start + 1)
