from typing import Literal, NamedTuple


class Result(NamedTuple):
    status: Literal["ok", "off", "warn", "fail"]  # `off` is what the user does not use. Only `fail` fails the run.
    detail: str
    fix: str = ""
