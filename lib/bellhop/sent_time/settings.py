from bellhop.base.config import Section, Setting


def _check_format(pattern: str) -> str | None:
    return (
        None
        if pattern.isprintable() and len(pattern) <= 100
        else "use one line of at most 100 characters."
    )


TIME = Section(
    "time",
    {
        "format": Setting(
            "⏱ %H:%M:%S",
            "The label of a message sent today, in strftime codes.",
            check=_check_format,
        ),
        "older_format": Setting(
            "⏱ %Y-%m-%d %H:%M:%S",
            "The label of a message sent before today, in strftime codes.",
            check=_check_format,
        ),
    },
)
