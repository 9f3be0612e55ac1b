"""Reads the user's config and the project's rule files, and keeps what it can of a broken one."""

import os

from bellhop.base import config, files
from bellhop.base.errors import BellhopError
from bellhop.base.hints import Any
from bellhop.guard.policy.project import RULE_FILE, Project, real_folder
from bellhop.guard.settings import RULE_LISTS, GuardSettings, check_folders, pattern_of

TIGHTENING = ("deny", "ask")


class StoredRule:
    """One rule as it is written, and where."""

    def __init__(self, effect: str, item: Any, file: str, folder: str) -> None:
        self.effect = effect  # allow, ask or deny
        self.text: str = pattern_of(item)
        self.advice = str(item.get("advice") or "") if isinstance(item, dict) else ""
        self.file = file
        self.folder = folder  # The project that it is for. Empty if it holds everywhere.


class Sources:
    """The settings and the rules that hold in a project."""

    def __init__(self, project: Project | None) -> None:
        self.settings = GuardSettings()
        self.rules: list[StoredRule] = []
        self.problems: list[str] = []
        if project:
            self._read_users(project)
            for folder in project.rule_folders():
                self._read_projects(folder)

    def _read_users(self, project: Project) -> None:
        file = config.path()
        try:
            self.settings = GuardSettings.load()
            section = vars(self.settings)
        except BellhopError as error:
            self.problems.append(str(error))
            section = _unchecked_section(file)
        self._add(section, RULE_LISTS, file, "")
        projects = section.get("projects")
        for written, lists in projects.items() if isinstance(projects, dict) else ():
            if not check_folders([written]) and project.is_under(real_folder(written)):
                self._add(lists, RULE_LISTS, file, real_folder(written))

    def _read_projects(self, folder: str) -> None:
        file = os.path.join(folder, RULE_FILE)
        try:
            section = vars(GuardSettings.load(file))
            _refuse_loosening(section, file)
        except BellhopError as error:
            self.problems.append(str(error))
            section = _unchecked_section(file)
        self._add(section, TIGHTENING, file, folder)

    def _add(self, lists: Any, effects: tuple[str, ...], file: str, folder: str) -> None:
        if not isinstance(lists, dict):
            return
        for effect in effects:
            items = lists.get(effect)
            for item in items if isinstance(items, list) else [items]:
                pattern = pattern_of(item)
                if isinstance(pattern, str) and pattern.strip():
                    self.rules.append(StoredRule(effect, item, file, folder))


def _refuse_loosening(section: dict[str, Any], file: str) -> None:
    for key, value in section.items():
        if value and key not in TIGHTENING:
            advice = f'a project can only add ask and deny rules. Remove "{key}".'
            raise BellhopError(f"{files.locate(file, key)}: {advice}")


def _unchecked_section(file: str) -> dict[str, Any]:
    """The guard's section of a faulty file, whose sound deny and ask rules must still hold."""
    try:
        section = files.read_json(file).get("guard")
    except BellhopError:
        return {}
    return section if isinstance(section, dict) else {}
