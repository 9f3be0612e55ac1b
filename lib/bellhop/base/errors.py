class BellhopError(Exception):
    """A failure that the user can fix. It is shown as it is, without a traceback."""
