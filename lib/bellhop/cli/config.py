"""`bellhop config`: shows, changes and checks the settings."""

import json
import os
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import typer

from bellhop.base import config, text
from bellhop.base.config import Section
from bellhop.base.errors import BellhopError
from bellhop.cli.options import AsJson
from bellhop.cli.sections import sections
from bellhop.guard.policy import mistakes, rulebook
from bellhop.guard.policy.policy import Policy
from bellhop.guard.policy.project import Project, from_home, real_folder
from bellhop.guard.settings import RULE_LISTS, GuardSettings, pattern_of

app = typer.Typer(name="config")

RULE_SETTINGS = [f"guard.{effect}" for effect in RULE_LISTS]
TRUTH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
Change = Callable[[list[Any]], list[Any]]


def setting_names(incomplete: str = "") -> list[str]:
    names = [f"{section.name}.{key}" for section in sections() for key in section.settings]
    return [name for name in names if name.startswith(incomplete)]


Name = Annotated[
    str, typer.Argument(help="A setting, such as judge.model.", autocompletion=setting_names)
]
ForProject = Annotated[
    bool, typer.Option("--project", help="The rule is only for the project that you are in.")
]
ProjectDir = Annotated[
    str, typer.Option(metavar="FOLDER", help="The rule is only for the project in this folder.")
]


@app.callback(
    invoke_without_command=True,
    epilog="Example: bellhop config add guard.deny 'npm *' --advice 'use pnpm'",
)
def settings(context: typer.Context, as_json: AsJson = False) -> None:
    """Show, change and check your settings."""
    if not context.invoked_subcommand:
        show(as_json=as_json)


@app.command(epilog="Example: bellhop config show guard")
def show(
    name: Annotated[
        str, typer.Argument(help="A section or a setting.", autocompletion=setting_names)
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Show the settings in force. Those that you changed are bold."""
    rows = values_under(name)
    if as_json:
        print(json.dumps({full_name: value for full_name, (_, value) in rows.items()}))
        return
    for full_name, (declared, value) in rows.items():
        typer.secho(f"{full_name} = {shown(value)}", bold=value != declared.default)
        typer.secho(f"    {declared.help}", dim=True)


@app.command("set", epilog="Example: bellhop config set judge.enabled off")
def set_value(name: Name, value: Annotated[str, typer.Argument(help="Its new value.")]) -> None:
    """Change a setting. Give a list as JSON, or with commas."""
    section, key = find(name)
    parsed = parse(value, section.settings[key].default)
    if problem := config.fault(section, key, parsed):
        raise BellhopError(problem)
    for rule in rules_in(name, parsed):
        refuse_dead(pattern_of(rule))
    store(section, key, parsed)


@app.command(epilog="Example: bellhop config unset guard.allow")
def unset(name: Name) -> None:
    """Put a setting back to its default."""
    section, key = find(name)
    store(section, key, section.settings[key].default)


@app.command(epilog="Example: bellhop config add guard.allow 'docker compose up *' --project")
def add(
    name: Name,
    item: Annotated[str, typer.Argument(help="What to add, in quotes.")],
    advice: Annotated[
        str, typer.Option(help="With guard.deny: what Claude should do instead.")
    ] = "",
    project: ForProject = False,
    project_dir: ProjectDir = "",
) -> None:
    """Add an item to a list, such as a rule."""
    if advice and name != "guard.deny":
        raise BellhopError("--advice goes only with guard.deny.")
    folder = chosen_project(name, project, project_dir)
    warning = check_new_rule(name, item, folder)
    if name == "guard.folders":
        item = existing_folder(item)
    entry = {"match": item, "advice": advice} if advice else item
    change_list(name, folder, lambda items: [*without(items, item), entry])
    if warning:
        typer.echo(f"Warning: {text.visible(warning)}", err=True)


@app.command(epilog="Example: bellhop config remove guard.allow 'docker compose up *'")
def remove(
    name: Name,
    item: Annotated[str, typer.Argument(help="What to take out, in quotes.")],
    project: ForProject = False,
    project_dir: ProjectDir = "",
) -> None:
    """Take an item out of a list."""

    def take_out(items: list[Any]) -> list[Any]:
        kept = without(items, item)
        if name == "guard.folders":
            kept = without(kept, portable(item))
        if kept == items:
            message = f"{name} does not hold {item!r}. It is {shown(items)}."
            if name in RULE_SETTINGS and not folder:
                message += " For a project's rule, add --project."
            raise BellhopError(message)
        return kept

    folder = chosen_project(name, project, project_dir)
    change_list(name, folder, take_out)


@app.command()
def check() -> None:
    """Check your config file and this project's. Exits 1 at a fault, and names its line."""
    for section in sections():
        config.load(section)
    policy = Policy(os.getcwd())
    if policy.problem:
        raise BellhopError(policy.problem)
    for rule in policy.rulebook.dead if policy.rulebook else []:
        typer.echo(f"Warning: {text.visible(rulebook.describe_dead(rule))}", err=True)
    print(f"No faults in {config.path()}, or in this project's rules.")


def find(name: str) -> tuple[Section, str]:
    """The section and the key of a setting."""
    section_name, _, key = name.partition(".")
    for section in sections():
        if section.name == section_name and key in section.settings:
            return section, key
    raise BellhopError(config.unknown("setting", name, setting_names()))


def values_under(name: str) -> dict[str, tuple[config.Setting, Any]]:
    """Each setting that `name` covers, with its value. With no name, all of them."""
    if name and name not in config.SECTIONS:
        find(name)
    section_name, _, wanted = name.partition(".")
    found = {}
    for section in sections():
        if section_name in ("", section.name):
            for key, value in config.load(section).items():
                if wanted in ("", key):
                    found[f"{section.name}.{key}"] = (section.settings[key], value)
    return found


def parse(typed: str, default: Any) -> Any:
    """Text stays text. Anything else is JSON, or one of the usual short forms."""
    if isinstance(default, str):
        return typed
    if isinstance(default, bool):
        return TRUTH.get(typed.lower())
    if isinstance(default, list) and not typed.startswith("["):
        return [item.strip() for item in typed.split(",") if item.strip()]
    try:
        return json.loads(typed)
    except ValueError:
        return typed


def store(section: Section, key: str, value: Any) -> None:
    config.save(section, **{key: value})
    print(f"{section.name}.{key} = {shown(value)}")


def change_list(name: str, project: str, change: Change) -> None:
    """Changes a list, or a project's own list, with no other writer in between."""
    section, key = find(name)
    if not isinstance(section.settings[key].default, list):
        raise BellhopError(f"{name} is not a list. Use `bellhop config set`.")
    if not project:
        print(f"{name} = {shown(config.update(section, key, change))}")
        return
    after = config.update(section, "projects", partial(with_change, project, key, change))
    folder = stored_name(project, after)
    print(f"{name} for {text.visible(folder)} = {shown(after.get(folder, {}).get(key, []))}")


def with_change(project: str, key: str, change: Change, before: dict[str, Any]) -> dict[str, Any]:
    """`guard.projects`, with one list changed. What is left empty is dropped."""
    if problem := config.fault(GuardSettings.section, "projects", before):
        raise BellhopError(problem)
    folder = stored_name(project, before)
    lists = dict(before.get(folder, {}))
    lists[key] = change(lists.get(key, []))
    after = before | {folder: {effect: items for effect, items in lists.items() if items}}
    return {name: own for name, own in after.items() if own}


def stored_name(project: str, projects: dict[str, Any]) -> str:
    """How the config spells a project's folder. A person may have typed it in another way."""
    for written in projects:
        if real_folder(written) == project:
            return written
    return portable(project)


def chosen_project(name: str, is_wanted: bool, folder: str) -> str:
    """The main checkout of the project that a rule is for. Empty if it is for all."""
    if not (is_wanted or folder):
        return ""
    if name not in RULE_SETTINGS:
        raise BellhopError(f"--project goes only with {', '.join(RULE_SETTINGS)}.")
    project = Project(os.path.expanduser(folder) or os.getcwd())
    if not project.exists:
        raise BellhopError(f"{project.start} is not a project. Run this inside one.")
    return project.main


def rules_in(name: str, value: Any) -> list[Any]:
    """The guard's rules in a setting's value."""
    if name == "guard.projects":
        return [rule for lists in value.values() for items in lists.values() for rule in items]
    return list(value) if name in RULE_SETTINGS else []


def check_new_rule(name: str, rule: str, project: str) -> str:
    """Refuses a rule that can never match, and returns a warning about a doubtful one."""
    if name not in RULE_SETTINGS or not rule.strip():
        return ""
    refuse_dead(rule)
    if project and not os.path.isdir(project):
        return f"there is no folder {project}."
    from bellhop.replay import trials  # It loads the whole guard, which nothing else here needs.

    return trials.warning(name.removeprefix("guard."), rule, project or os.getcwd())


def refuse_dead(rule: str) -> None:
    if mistake := mistakes.describe(rule):
        raise BellhopError(mistake)


def existing_folder(typed: str) -> str:
    if not os.path.isdir(os.path.expanduser(typed)):
        raise BellhopError(f"there is no folder {typed}.")
    return portable(typed)


def portable(folder: str) -> str:
    """A folder's whole path, from ~ if it lies there."""
    return from_home(os.path.abspath(os.path.expanduser(folder)))


def without(items: list[Any], unwanted: str) -> list[Any]:
    return [item for item in items if pattern_of(item) != unwanted]


def shown(value: Any) -> str:
    return text.visible(json.dumps(value, ensure_ascii=False))
