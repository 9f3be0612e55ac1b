from bellhop.base.config import Section, Setting

# Most important first. A narrow terminal drops them from the end.
SEGMENTS = (
    "context",
    "git",
    "folder",
    "model",
    "limits",
    "pr",
    "cost",
    "lines",
    "saved",
    "message",
)
PRESETS = {
    "minimal": ["folder", "git", "context"],
    "default": ["folder", "git", "model", "context", "limits"],
    "review": ["folder", "git", "pr", "lines", "context"],
    "usage": ["model", "context", "limits", "cost"],
    "full": [
        "folder",
        "git",
        "pr",
        "model",
        "context",
        "limits",
        "cost",
        "lines",
        "saved",
        "message",
    ],
}
# Mid-tones of the 256-colour palette, which can be read on both white and black.
ACCENTS = {
    "blue": 32,
    "teal": 30,
    "green": 64,
    "orange": 166,
    "rose": 168,
    "purple": 98,
    "grey": 243,
}

STATUSLINE = Section(
    "statusline",
    {
        "segments": Setting(
            PRESETS["default"],
            "What the line shows, from left to right. `message` takes a second line.",
            SEGMENTS,
            lambda names: None if names else "name at least one segment.",
        ),
        "folder": Setting(
            "name",
            "How much of the folder to show: its name, its last two parts or all.",
            ("name", "two", "full"),
        ),
        "accent": Setting("blue", "The colour of the folder and the context bar.", tuple(ACCENTS)),
    },
)
