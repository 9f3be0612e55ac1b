"""The plugin whose hooks answer prompts: in a dialog, in Slack and under `bellhop away`."""

from bellhop.base.errors import BellhopError
from bellhop.client import settings

PLUGIN = "interactive-notifications"


def require_plugin() -> None:
    """For a command that would promise what only that plugin's hooks do."""
    if settings.is_plugin_off(PLUGIN):
        raise BellhopError(f"this needs the {PLUGIN} plugin, which is off. Run `bellhop install`.")
