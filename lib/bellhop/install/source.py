"""What gets installed: the files of the running Bellhop, be it a checkout, wheel or runtime."""

import json
import re
from importlib import metadata
from pathlib import Path

import bellhop
from bellhop.base.errors import BellhopError

Files = dict[str, bytes]  # Contents by relative path.

DISTRIBUTION = "bellhop-hooks"
PACKAGE = Path(bellhop.__file__).resolve().parent
# A wheel has no room beside the package, so it keeps bin/ and the plugins in this subfolder.
BUNDLED = "bundled"
ROOT = PACKAGE / BUNDLED if (PACKAGE / BUNDLED).is_dir() else PACKAGE.parent.parent
# What Python, Finder and the client leave in a folder that they have opened.
LITTER = re.compile(r"(^|/)(__pycache__/|\.DS_Store$|\.claude-plugin/types/|tsconfig\.json$)")


def plugin_names() -> list[str]:
    listed = json.loads((ROOT / ".claude-plugin/marketplace.json").read_bytes())
    return [plugin["name"] for plugin in listed["plugins"]]


def marketplace(root: Path = ROOT) -> Files:
    return read(root, ".claude-plugin", "plugins")


def code() -> Files:
    package = {
        f"lib/bellhop/{name}": data
        for name, data in read(PACKAGE, ".").items()
        if not name.startswith(BUNDLED)
    }
    return package | read(ROOT, "bin")


def libraries() -> Files:
    """Bellhop's dependencies and theirs, as they lie in site-packages."""
    own = metadata.distribution(DISTRIBUTION)
    # With its list of requirements, an installed runtime can be the source of the next install.
    found = {
        f"bellhop_hooks-{own.version}.dist-info/METADATA": (
            own.read_text("METADATA") or ""
        ).encode()
    }
    seen, waiting = set(), _required_by(own)
    while waiting:
        if (library := waiting.pop()).name not in seen:
            seen.add(library.name)
            found |= _files_of(library)
            waiting += _required_by(library)
    return found


def read(root: Path, *folders: str) -> Files:
    """Every file under the named folders of `root`. A link to a file counts as the file."""
    found = {}
    for folder in folders:
        for path in (root / folder).rglob("*"):
            name = str(path.relative_to(root))
            if not LITTER.search(name) and path.is_file():
                found[name] = path.read_bytes()
    return found


def mode(data: bytes) -> int:
    """Not every installer keeps a script executable."""
    return 0o700 if data.startswith(b"#!") else 0o600


def _required_by(library: metadata.Distribution) -> list[metadata.Distribution]:
    """A requirement that is not installed is one for another platform or another Python."""
    found: list[metadata.Distribution] = []
    for requirement in library.requires or []:
        if not re.search(r"extra *==", requirement):
            name = re.split(r"[^\w.-]", requirement)[0]
            found += list(metadata.distributions(name=name))[:1]
    return found


def _files_of(library: metadata.Distribution) -> Files:
    if library.read_text("RECORD") is None:
        raise BellhopError(
            f"{library.name} comes from the system's package manager, so it cannot be copied. "
            "Install Bellhop with `uv tool install`, or in a virtual environment."
        )
    wanted = [
        file
        for file in library.files or []
        if file.parts[0] != ".." and not LITTER.search(str(file))
    ]
    return {str(file): file.read_binary() for file in wanted}
