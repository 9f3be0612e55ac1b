from bellhop.base.config import Section, Setting

LONGEST_WAIT = 1800  # Twice this must fit in the hook's timeout, in the plugin's hooks.json.

DIALOG = Section(
    "dialog",
    {
        "when": Setting(
            "away",
            "When a dialog opens: once you are away from the terminal, always, or never.",
            choices=("away", "always", "never"),
        ),
        "timeout_seconds": Setting(
            300,
            "How long to wait for you to leave, and then for an answer, before leaving the prompt to the terminal.",
            check=lambda seconds: None if 1 <= seconds <= LONGEST_WAIT else f"choose from 1 to {LONGEST_WAIT}.",
        ),
        "reply_on_stop": Setting(False, "When Claude stops while you are away, offer to type the next instruction."),
    },
)
