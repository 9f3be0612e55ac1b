import importlib
import json
import os
import pkgutil
from importlib.util import find_spec
from typing import Annotated, Any

import typer

import bellhop
from bellhop.base import config, text
from bellhop.base.config import Section
from bellhop.base.errors import BellhopError
from bellhop.guard.policy import Policy

app = typer.Typer(name="config")


def sections() -> list[Section]:
    """Every Section that a feature's `settings` module holds."""
    names = [f"bellhop.{found.name}.settings" for found in pkgutil.iter_modules(bellhop.__path__) if found.ispkg]
    modules = [importlib.import_module(name) for name in names if find_spec(name)]
    found = {item.name: item for module in modules for item in vars(module).values() if isinstance(item, Section)}
    found |= {kind.section.name: kind.section for kind in config.Settings.__subclasses__()}
    return [found[name] for name in config.SECTIONS if name in found]


def setting_names(incomplete: str = "") -> list[str]:
    names = [f"{section.name}.{key}" for section in sections() for key in section.settings]
    return [name for name in names if name.startswith(incomplete)]


def find(name: str) -> tuple[Section, str]:
    if name not in setting_names():
        raise BellhopError(config.unknown("setting", name, setting_names()))
    section, _, key = name.partition(".")
    return next(found for found in sections() if found.name == section), key


def parse(typed: str, default: Any) -> Any:
    """Text stays text. Anything else is JSON, or one of the usual short forms."""
    if isinstance(default, str):
        return typed
    if isinstance(default, bool):
        return {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}.get(typed.lower())
    if isinstance(default, list) and not typed.startswith("["):
        return [item.strip() for item in typed.split(",") if item.strip()]
    try:
        return json.loads(typed)
    except ValueError:
        return typed


def find_list(name: str) -> tuple[Section, str, list[Any]]:
    section, key = find(name)
    if not isinstance(items := config.load(section)[key], list):
        raise BellhopError(f"{name} is not a list. Use `bellhop config set`.")
    return section, key, items


def store(section: Section, key: str, value: Any) -> None:
    config.save(section, **{key: value})
    print(f"{section.name}.{key} = {shown(value)}")


def shown(value: Any) -> str:
    return text.visible(json.dumps(value, ensure_ascii=False))


Name = Annotated[str, typer.Argument(help="A setting, such as judge.model.", autocompletion=setting_names)]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@app.callback(invoke_without_command=True, epilog="Example: bellhop config add guard.deny 'npm *' --advice 'use pnpm'")
def settings(context: typer.Context, as_json: AsJson = False) -> None:
    """Show, change and check your settings."""
    if not context.invoked_subcommand:
        show(as_json=as_json)


@app.command(epilog="Example: bellhop config show guard")
def show(
    name: Annotated[str, typer.Argument(help="A section or a setting.", autocompletion=setting_names)] = "",
    as_json: AsJson = False,
) -> None:
    """Show the settings in force. Those that you changed are bold."""
    if name and name not in config.SECTIONS:
        find(name)
    rows = [
        (f"{section.name}.{key}", value, section.settings[key])
        for section in sections()
        if name.partition(".")[0] in ("", section.name)
        for key, value in config.load(section).items()
        if name.partition(".")[2] in ("", key)
    ]
    if as_json:
        print(json.dumps({full_name: value for full_name, value, _ in rows}))
        return
    for full_name, value, setting in rows:
        typer.secho(f"{full_name} = {shown(value)}", bold=value != setting.default)
        typer.secho(f"    {setting.help}", dim=True)


@app.command("set", epilog="Example: bellhop config set judge.enabled off")
def set_value(name: Name, value: str) -> None:
    """Change a setting. Give a list as JSON, or with commas."""
    section, key = find(name)
    store(section, key, parse(value, section.settings[key].default))


@app.command(epilog="Example: bellhop config unset guard.allow")
def unset(name: Name) -> None:
    """Put a setting back to its default."""
    section, key = find(name)
    store(section, key, section.settings[key].default)


@app.command(epilog="Example: bellhop config add guard.allow 'docker compose up *'")
def add(
    name: Name,
    item: str,
    advice: Annotated[str, typer.Option(help="With guard.deny: what Claude should do instead.")] = "",
) -> None:
    """Add an item to a list, such as a rule."""
    if advice and name != "guard.deny":
        raise BellhopError("--advice goes only with guard.deny.")
    section, key, items = find_list(name)
    store(section, key, [*without(items, item), {"match": item, "advice": advice} if advice else item])


@app.command(epilog="Example: bellhop config remove guard.allow 'docker compose up *'")
def remove(name: Name, item: str) -> None:
    """Take an item out of a list."""
    section, key, items = find_list(name)
    if without(items, item) == items:
        raise BellhopError(f"{name} does not hold {item!r}. It is {shown(items)}.")
    store(section, key, without(items, item))


def without(items: list[Any], unwanted: str) -> list[Any]:
    return [item for item in items if (item.get("match") if isinstance(item, dict) else item) != unwanted]


@app.command()
def check() -> None:
    """Check your config file and this project's. Exits 1 at a fault, and names its line."""
    for section in sections():
        config.load(section)
    if problem := Policy(os.getcwd()).problem:
        raise BellhopError(problem)
    print(f"No faults in {config.path()}, or in this project's rules.")
