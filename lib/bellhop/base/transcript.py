"""The old name of `client.transcript`."""

import importlib
import sys

from bellhop.base.hints import Any

sys.modules[__name__] = importlib.import_module("bellhop.client.transcript")


def __getattr__(name: str) -> Any: ...
