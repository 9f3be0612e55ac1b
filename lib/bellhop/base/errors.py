"""The error that users see, and a way to pass over errors that do not matter."""


class BellhopError(Exception):
    """A failure that the user can fix. It is shown as it is, without a traceback."""


class suppress:
    """The same as `contextlib.suppress`, whose import would add a fifth to a hook's run."""

    def __init__(self, *kinds: type[BaseException]) -> None:
        self.kinds = kinds

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        return isinstance(error, self.kinds)
