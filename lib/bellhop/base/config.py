"""The user's settings. `config.json` has a section for each feature, with only what was changed.

A feature declares its section as a class, with one entry for each setting:

    class JudgeSettings(Settings, name="judge"):
        enabled = setting(True, "Let a model approve calls.")

and reads it as `JudgeSettings.load().enabled`. The functions at the end take settings by name, for
the command line.
"""

from bellhop.base import files, paths, state
from bellhop.base.errors import BellhopError
from bellhop.base.hints import Any, Callable, Iterable, Self, T
from bellhop.base.slow import difflib

SECTIONS = (
    "guard",
    "checkpoints",
    "judge",
    "dialog",
    "away",
    "presence",
    "alerts",
    "voice",
    "slack",
    "statusline",
    "ci",
    "time",
)
KINDS = {
    bool: "true or false",
    int: "a number",
    float: "a number",
    str: "text",
    list: "a list",
    dict: "an object",
}


class Setting:
    """What is known of one setting. The type of its default is the type of the setting."""

    def __init__(
        self,
        default: Any,
        help: str,
        choices: tuple[str, ...] = (),
        check: Callable[[Any], str | None] | None = None,
    ) -> None:
        self.default = default
        self.help = help
        self.choices = choices  # For a list, what each item may be.
        self.check = check  # Says what is wrong with a value of the right type.


class Section:
    """The settings of one section, by name."""

    def __init__(self, name: str, settings: dict[str, Setting]) -> None:
        self.name = name
        self.settings = settings


def setting(
    default: T,
    help: str,
    choices: tuple[str, ...] = (),
    check: Callable[[Any], str | None] | None = None,
) -> T:
    """Declares a setting in a `Settings` class. On an instance, the attribute is its value."""
    declared: Any = Setting(default, help, choices, check)
    return declared  # type: ignore[no-any-return]


class Settings:
    """The values of one section, as attributes. With no arguments, they are the defaults."""

    section: Section

    def __init_subclass__(cls, name: str) -> None:
        declared = {key: item for key, item in vars(cls).items() if isinstance(item, Setting)}
        cls.section = Section(name, declared)

    def __init__(self, **values: Any) -> None:
        vars(self).update(defaults(self.section) | values)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    @classmethod
    def load(cls, file: str | None = None) -> Self:
        """The user's values, or those in `file`. A fault raises, with the file and line."""
        return cls(**load(cls.section, file))

    @classmethod
    def save(cls, **changes: Any) -> None:
        save(cls.section, **changes)

    def replace(self, **changes: Any) -> Self:
        """A copy with other values, which are neither checked nor stored."""
        return type(self)(**(vars(self) | changes))


def path() -> str:
    return paths.bellhop_file("config.json")


def defaults(section: Section) -> dict[str, Any]:
    return {key: declared.default for key, declared in section.settings.items()}


def load(section: Section, file: str | None = None) -> dict[str, Any]:
    """A section's values over its defaults. A fault raises, with the file and line."""
    file = file or path()
    stored = files.read_json(file)
    for name in stored:
        if name not in SECTIONS:
            raise BellhopError(f"{files.locate(file, name)}: {unknown('section', name, SECTIONS)}")
    values = _stored_values(stored, section, file)
    for key, value in values.items():
        if problem := fault(section, key, value):
            raise BellhopError(f"{files.locate(file, section.name, key)}: {problem}")
    return defaults(section) | values


def save(section: Section, **changes: Any) -> None:
    """Checks and stores values. A file that cannot be parsed is left as it is."""
    _check(section, changes)
    with state.lock("config"):
        _store(section, changes)


def update(section: Section, key: str, change: Callable[[Any], Any]) -> Any:
    """Stores `change(value)` in place of a setting's value, and returns it.

    Nobody else can write in between. `change` may be given a value of the right type that fails
    the setting's check, so that it can mend it.
    """
    with state.lock("config"):
        default = section.settings[key].default
        before = _stored_values(files.read_json(path()), section, path()).get(key, default)
        if KINDS.get(type(before)) != KINDS[type(default)]:
            where = files.locate(path(), section.name, key)
            raise BellhopError(f"{where}: {fault(section, key, before)}")
        after = change(before)
        _check(section, {key: after})
        _store(section, {key: after})
    return after


def fault(section: Section, key: str, value: Any) -> str | None:
    """What is wrong with `value` for this setting, if anything."""
    name = f"{section.name}.{key}"
    if key not in section.settings:
        return unknown("setting", name, [f"{section.name}.{known}" for known in section.settings])
    declared = section.settings[key]
    if problem := _type_fault(declared, value) or _choice_fault(declared, value):
        return f"{name} {problem}"
    if declared.check and (problem := declared.check(value)):
        return f"{name}: {problem}"
    return None


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Says that there is no such name, and which was probably meant."""
    message = f'there is no {what} "{name}".'
    if close := difflib.get_close_matches(name, list(known), 1):
        message += f' Did you mean "{close[0]}"?'
    return message


def _type_fault(declared: Setting, value: Any) -> str | None:
    kind = KINDS[type(declared.default)]
    if KINDS.get(type(value)) != kind:
        return f"must be {kind}."
    if kind == "a number" and not 0 <= value < 1e9:
        return "must be 0 or more, and under a billion."
    return None


def _choice_fault(declared: Setting, value: Any) -> str | None:
    items = value if isinstance(value, list) else [value]
    for item in items:
        if declared.choices and item not in declared.choices:
            return f"cannot be {item!r}. Choose from: {', '.join(declared.choices)}."
    return None


def _check(section: Section, changes: dict[str, Any]) -> None:
    for key, value in changes.items():
        if problem := fault(section, key, value):
            raise BellhopError(problem)


def _stored_values(stored: dict[str, Any], section: Section, file: str) -> dict[str, Any]:
    values = stored.get(section.name, {})
    if not isinstance(values, dict):
        raise BellhopError(f"{files.locate(file, section.name)}: {section.name} must be an object.")
    return values


def _store(section: Section, changes: dict[str, Any]) -> None:
    stored = files.read_json(path())
    values = _stored_values(stored, section, path()) | changes
    for key, value in changes.items():
        if value == section.settings[key].default:
            del values[key]
    stored[section.name] = values
    files.write_json(path(), {name: kept for name, kept in stored.items() if kept != {}})
