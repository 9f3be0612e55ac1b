"""Every section of config.json. A feature with a new section adds its class here."""

from bellhop.base.config import Section, Settings
from bellhop.checkpoints.settings import CheckpointSettings
from bellhop.ci.settings import CiSettings
from bellhop.guard.settings import GuardSettings
from bellhop.judge.settings import JudgeSettings
from bellhop.notify.settings import AlertSettings, VoiceSettings
from bellhop.presence.settings import PresenceSettings
from bellhop.prompts.settings import DialogSettings
from bellhop.sent_time.settings import TimeSettings
from bellhop.slack.settings import SlackSettings
from bellhop.statusline.settings import StatusLineSettings

SETTINGS: list[type[Settings]] = [
    GuardSettings,
    CheckpointSettings,
    JudgeSettings,
    DialogSettings,
    PresenceSettings,
    AlertSettings,
    VoiceSettings,
    SlackSettings,
    StatusLineSettings,
    CiSettings,
    TimeSettings,
]


def sections() -> list[Section]:
    return [kind.section for kind in SETTINGS]
