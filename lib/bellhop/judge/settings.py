from bellhop.base.config import Section, Setting

LONGEST_WAIT = 120  # This must fit in the hook's timeout, in the plugin's hooks.json.

JUDGE = Section(
    "judge",
    {
        "enabled": Setting(True, "Let a model approve the calls that the guard's rules do not know."),
        "model": Setting(
            "haiku",
            "The model that judges, as `claude --model` names it.",
            check=lambda name: None if name[:1].isalnum() else "give a model's name, such as haiku.",
        ),
        "timeout_seconds": Setting(
            20,
            "How long the model has to answer before the prompt is left to you.",
            check=lambda seconds: None if 0 < seconds <= LONGEST_WAIT else f"choose above 0 and up to {LONGEST_WAIT}.",
        ),
        "enforce_denials": Setting(False, "Block a call that the model denies, instead of leaving the prompt to you."),
    },
)
