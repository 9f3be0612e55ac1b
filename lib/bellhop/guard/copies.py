"""Has a checkpoint taken before a command, and turns what it could not copy into a question."""

import os

from bellhop.base import log, repository, text
from bellhop.base.errors import BellhopError
from bellhop.base.hazards import Effect, Hazard
from bellhop.checkpoints import activity, file_state, pending, pruning, take
from bellhop.checkpoints.mentions import Mentions
from bellhop.checkpoints.record import Checkpoint
from bellhop.checkpoints.settings import CheckpointSettings
from bellhop.checkpoints.take import Gap
from bellhop.client.event import Event
from bellhop.guard import changes, rules
from bellhop.guard.assess import Assessment
from bellhop.guard.interpreter import user_rules
from bellhop.guard.paths import protected
from bellhop.guard.paths.places import ELSEWHERE, PROJECT, SYSTEM, TEMP, Place, Places
from bellhop.guard.rulekit.call import Call
from bellhop.guard.verdict import Finding, Verdict
from bellhop.shell.limits import Budget
from bellhop.shell.parse import parse

COMMAND_LIMIT = 300
MAX_CALLS_READ = 20
NEVER_COPIED = ("/dev/", "/proc/", "/sys/")
CACHES = ("/.cache/", "/Caches/")


def take_checkpoint(event: Event, assessment: Assessment) -> Assessment:
    """Returns the assessment, with a finding for each loss that the checkpoint does not cover."""
    settings = _settings()
    if not settings.enabled:
        return assessment
    places = assessment.context.places
    project = places.root or os.path.realpath(event.project_dir)
    command = text.one_line(event.call.subject, COMMAND_LIMIT)
    checkpoint = Checkpoint(project, command, event.session_id, event.agent_id)
    checkpoint.hazards = _hazards(assessment)
    checkpoint.is_background = event.call.runs_in_background or _leaves_a_job(event.call.subject)
    checkpoint.runs_git = changes.uses_git(assessment)
    checkpoint.only_deletes = changes.only_deletes(event, assessment)
    try:
        roots = _roots(event, assessment, checkpoint.hazards)
        gaps = take.take(checkpoint, roots, settings, _mentions(assessment, project))
        pruning.prune_if_due(settings)
    except Exception:
        log.error("checkpoints")
        known = [hazard for hazard in checkpoint.hazards if hazard.effect != Effect.EDIT]
        gaps = [Gap(hazard, "copying failed, as debug.log shows") for hazard in known]
    _note_start(event, checkpoint)
    return Assessment(assessment.context, assessment.findings + _questions(assessment, gaps))


def _note_start(event: Event, checkpoint: Checkpoint) -> None:
    paths = [hazard.path for hazard in checkpoint.hazards if hazard.path not in checkpoint.folders]
    for folder in [state.root for state in checkpoint.checkouts] or [checkpoint.project]:
        activity.note_start(checkpoint.actor, paths, folder, checkpoint.runs_git, checkpoint.id)
    if not checkpoint.is_background:
        pending.expect_end(event, checkpoint.id)


def _settings() -> CheckpointSettings:
    try:
        return CheckpointSettings.load()
    except BellhopError as error:  # A typo in the config must not cost the user their copies.
        log.debug("checkpoints", str(error))
        return CheckpointSettings()


def _leaves_a_job(command: str) -> bool:
    return "&" in command and any(part.joiner == "&" for part in parse(command, Budget(), []))


def _hazards(assessment: Assessment) -> list[Hazard]:
    """The hazards that are worth a copy, each with the real path of its folder."""
    places, found = assessment.context.places, {}
    for hazard in (hazard for call in assessment.calls for hazard in call.hazards):
        place = places.locate(hazard.path, "/")
        if not place:
            continue
        folder, name = os.path.split(hazard.path)
        if name in ("", ".", "..") or not os.path.islink(hazard.path):
            path = place.real
        else:
            path = os.path.join(os.path.realpath(folder), name)
        own = places.locate(os.path.dirname(path), "/") if path != place.real else place
        if own and _is_worth_a_copy(hazard.effect, path, own, assessment.verdict):
            found[hazard.effect, path, hazard.names] = Hazard(hazard.effect, path, hazard.names)
    return list(found.values())


def _mentions(assessment: Assessment, project: str) -> Mentions:
    """What the command's scripts name, and where it deletes files whose names are not known."""
    found = Mentions()
    places = assessment.context.places
    for call in filter(changes.may_change_files, assessment.calls[:MAX_CALLS_READ]):
        here = places.locate(".", call.cwd)
        if not here or here.zone != PROJECT:
            continue
        if call.name in changes.REMOVERS:
            edited = [hazard.path for hazard in call.hazards if hazard.effect == Effect.EDIT]
            found.to_delete |= {here.real} & set(map(os.path.realpath, edited))
        for script in _scripts(call):
            found.add_script(script, list({project, here.real}))
    return found


def _scripts(call: Call) -> list[str]:
    """The files among its first words, as in `./tidy`, `sh tidy.sh` and `uv run tidy.py`."""
    if call.name in (*changes.REMOVERS, "mv", "cp", "git", "sed", "chmod"):
        return []
    return list(filter(os.path.isfile, (os.path.join(call.cwd, word) for word in call.argv[:3])))


def _is_worth_a_copy(effect: Effect, path: str, place: Place, verdict: Verdict) -> bool:
    if place.zone in (PROJECT, TEMP):
        return place.zone == PROJECT
    if path.startswith(NEVER_COPIED) or any(part in path for part in CACHES):
        return False
    if any(map(protected.is_private_key, place.spellings)):
        return False
    if effect.is_gits or file_state.look(path).kind != file_state.FOLDER:
        return True
    # A whole folder out there is copied only if the user is being asked about its deletion.
    return effect == Effect.DELETE and verdict.forces_question


def _roots(event: Event, assessment: Assessment, hazards: list[Hazard]) -> list[str]:
    """The checkouts in which the command works, those that it surely harms first."""
    places = assessment.context.places
    roots = [repository.root(hazard.path) for hazard in hazards if hazard.effect.is_gits]
    worked_in = {call.cwd for call in assessment.calls if changes.may_change_files(call)}
    for folder in (event.cwd or event.project_dir, *sorted(worked_in)):
        roots.append(_root(places, folder, zones=(PROJECT, SYSTEM, ELSEWHERE)))
    for folder in set(map(_folder_of, hazards)):
        roots.append(_root(places, folder, zones=(PROJECT,)))
    return list(dict.fromkeys(filter(None, roots)))


def _folder_of(hazard: Hazard) -> str:
    is_linked_checkout = os.path.isfile(f"{hazard.path}/.git")  # A worktree, or a submodule.
    return hazard.path if is_linked_checkout else os.path.dirname(hazard.path)


def _root(places: Places, folder: str, zones: tuple[str, ...]) -> str | None:
    """The checkout that holds a folder. One at the home folder is too large to look through."""
    place = places.locate(folder, "/")
    root = place and place.zone in zones and repository.root(place.real)
    top = root and places.locate(root, "/")
    if not top or places.is_vital(top):
        return None
    return top.real


def _questions(assessment: Assessment, gaps: list[Gap]) -> list[Finding]:
    context = assessment.context
    findings = []
    for hazard, why in {gap.hazard: gap.why for gap in gaps}.items():
        if user_rules.allows_loss(context, hazard.path):
            continue
        name = text.shorten(hazard.path.replace(context.places.home + "/", "~/", 1), 90)
        if hazard.effect == Effect.DELETE and not hazard.names:
            loss = f"delete {name}"
        elif hazard.effect == Effect.DISCARD:
            loss = f"discard changes in {name}"
        else:
            loss = f"delete files in {name}"
        subject = f"{loss} with no copy, because {why}"
        finding = context.policy.finding(assessment.part, rules.NO_COPY, subject)
        finding.paths = (hazard.path,)
        findings.append(finding)
    return findings
