"""The user's settings: one section of `config.json` for each feature, holding only what differs from the defaults."""

from collections.abc import Callable, Iterable

from bellhop.base import files, paths
from bellhop.base.errors import BellhopError
from bellhop.base.hints import Any

SECTIONS = ("guard", "judge", "dialog", "presence", "alerts", "voice", "slack", "statusline", "ci", "time")
KINDS = {bool: "true or false", int: "a number", float: "a number", str: "text", list: "a list", dict: "an object"}


class Setting:
    def __init__(
        self, default: Any, help: str, choices: tuple[str, ...] = (), check: Callable[[Any], str | None] | None = None
    ) -> None:
        self.default = default  # Its type is the type of the setting.
        self.help = help
        self.choices = choices  # For a list, what each item may be.
        self.check = check  # Says what is wrong with a value of the right type.


class Section:
    def __init__(self, name: str, settings: dict[str, Setting]) -> None:
        self.name, self.settings = name, settings


def path() -> str:
    return paths.bellhop_file("config.json")


def defaults(section: Section) -> dict[str, Any]:
    return {key: setting.default for key, setting in section.settings.items()}


def load(section: Section, file: str | None = None) -> dict[str, Any]:
    """A section's values over its defaults. A fault raises, with the file and line."""
    file = file or path()
    stored = files.read_json(file)
    for name in stored:
        if name not in SECTIONS:
            raise BellhopError(f"{files.locate(file, name)}: {unknown('section', name, SECTIONS)}")
    values = stored.get(section.name, {})
    if not isinstance(values, dict):
        raise BellhopError(f"{files.locate(file, section.name)}: {section.name} must be an object.")
    for key, value in values.items():
        if problem := fault(section, key, value):
            raise BellhopError(f"{files.locate(file, section.name, key)}: {problem}")
    return defaults(section) | values


def save(section: Section, **changes: Any) -> None:
    """Stores checked values. A file that cannot be parsed is left as it is."""
    from bellhop.base import state

    for key, value in changes.items():
        if problem := fault(section, key, value):
            raise BellhopError(problem)
    with state.lock("config"):
        stored = files.read_json(path())
        if not isinstance(values := stored.setdefault(section.name, {}), dict):
            raise BellhopError(f"{files.locate(path(), section.name)}: {section.name} must be an object.")
        for key, value in changes.items():
            values[key] = value
            if value == section.settings[key].default:
                del values[key]
        files.write_json(path(), {name: values for name, values in stored.items() if values != {}})


def fault(section: Section, key: str, value: Any) -> str | None:
    name = f"{section.name}.{key}"
    if key not in section.settings:
        return unknown("setting", name, [f"{section.name}.{known}" for known in section.settings])
    setting = section.settings[key]
    kind = KINDS[type(setting.default)]
    if KINDS.get(type(value)) != kind:
        return f"{name} must be {kind}."
    if kind == "a number" and not 0 <= value < 1e9:
        return f"{name} must be 0 or more, and under a billion."
    for item in value if isinstance(value, list) else [value]:
        if setting.choices and item not in setting.choices:
            return f"{name} cannot be {item!r}. Choose from: {', '.join(setting.choices)}."
    if setting.check and (problem := setting.check(value)):
        return f"{name}: {problem}"
    return None


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    hint = "".join(f' Did you mean "{match}"?' for match in get_close_matches(name, list(known), 1))
    return f'there is no {what} "{name}".{hint}'
