from bellhop.base.config import Settings, setting

LONGEST_WAIT = 120  # This must fit in the hook's timeout, in the plugin's hooks.json.


def check_model(name: str) -> str | None:
    if name[:1].isalnum():
        return None
    return "give a model's name, such as haiku."


def check_timeout(seconds: float) -> str | None:
    if 0 < seconds <= LONGEST_WAIT:
        return None
    return f"choose above 0 and up to {LONGEST_WAIT}."


class JudgeSettings(Settings, name="judge"):
    enabled = setting(True, "Let a model approve the calls that the guard's rules do not know.")
    model = setting(
        "haiku", "The model that judges, as `claude --model` names it.", check=check_model
    )
    timeout_seconds: float = setting(
        20,
        "How long the model has to answer before the prompt is left to you.",
        check=check_timeout,
    )
    enforce_denials = setting(
        False, "Block a call that the model denies, instead of leaving the prompt to you."
    )
