from bellhop.base.config import Settings, setting


class PresenceSettings(Settings, name="presence"):
    idle_seconds = setting(
        30, "You are away after this many seconds with no keyboard or mouse input."
    )
    elsewhere_seconds = setting(
        10,
        "You are away once another application, or another tmux pane, has had the focus for this "
        "many seconds.",
    )
