"""Which folders hold a path, by its name alone. Nothing here looks at the disk."""


def within(path: str, *folders: str) -> bool:
    """Whether `path` is one of `folders`, or is inside one."""
    return any(path == folder or path.startswith(folder.rstrip("/") + "/") for folder in folders)


def and_parents(path: str) -> list[str]:
    """The path, then each folder above it, short of the root."""
    found = []
    while path.strip("/"):
        found.append(path)
        path = path.rpartition("/")[0]
    return found
