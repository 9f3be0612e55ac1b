"""What one check found."""

from typing import Literal, NamedTuple


class Diagnosis(NamedTuple):
    # `off` is what the user does not use. Only `fail` fails the run.
    status: Literal["ok", "off", "warn", "fail"]
    detail: str
    fix: str = ""
