from bellhop.base.config import Section, Setting

PRESENCE = Section(
    "presence",
    {
        "idle_seconds": Setting(
            30, "You are away after this many seconds with no keyboard or mouse input."
        ),
        "elsewhere_seconds": Setting(
            10,
            "You are away once another application, or another tmux pane, has had the focus for this many seconds.",
        ),
    },
)
