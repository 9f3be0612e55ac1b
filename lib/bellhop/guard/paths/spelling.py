"""Compares paths as macOS does, where one file has many spellings."""

from bellhop.base.slow import unicodedata

PRIVATE_FOLDERS = ("/private/tmp", "/private/var", "/private/etc")


def fold(path: str) -> str:
    """One spelling for the several that macOS gives a path."""
    path = fold_letters(path).removeprefix("/system/volumes/data") or "/"
    if path.startswith(PRIVATE_FOLDERS):
        return path.removeprefix("/private")
    return path


def fold_letters(text: str) -> str:
    """APFS ignores case and how an accent is composed, and takes a long s for an s."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).casefold())
