"""Folders outside the project that hold other people's code, which is as harmless to read."""

import os

from bellhop.base import paths
from bellhop.guard.paths.places import Place, Places, fold, within

# From the home folder. Each leaves out its tool's credentials, which sit a level above.
CACHES = """
    .cargo/registry .cargo/git/checkouts .rustup/toolchains go/pkg/mod .m2/repository
    .gradle/caches/modules-2 .ivy2/cache .nuget/packages .pub-cache/hosted .pub-cache/git
    .hex/packages .gem/ruby .local/share/gem .rbenv/versions .rvm/gems .pyenv/versions
    .nvm/versions .volta/tools .asdf/installs .local/share/mise/installs .sdkman/candidates
    .local/share/uv/python .local/share/uv/tools .cache/uv .cache/pypoetry/virtualenvs
    .local/share/pnpm/store Library/pnpm/store .pnpm-store .bun/install/cache .npm/_npx
    .cache/yarn .yarn/berry/cache .cache/deno Library/Caches/deno Library/Caches/Yarn
    Library/Caches/pypoetry/virtualenvs Library/Caches/CocoaPods .cocoapods/repos
    Library/Caches/org.swift.swiftpm/repositories .conan2/p .cabal/packages .opam/default/lib
    .cache/composer/files .julia/packages .cache/zig/p .terraform.d/plugin-cache
""".split()
# Variables that move one, each with the cache's path from there.
MOVED_BY = {
    "CARGO_HOME": "registry",
    "RUSTUP_HOME": "toolchains",
    "GOPATH": "pkg/mod",
    "GOMODCACHE": "",
    "GOROOT": "src",
}
# Wherever these are, an installer has filled them.
INSTALLED = ("/site-packages/", "/dist-packages/", "/node_modules/", "/sourcepackages/checkouts/")
EXTENSIONS = ("skills", "plugins", "agents", "commands")


def is_cached(places: Places, place: Place) -> bool:
    """Whether it is the source of a dependency or of a toolchain."""
    real = fold(place.real)
    if any(folder in real + "/" for folder in INSTALLED):
        return True
    folders = [os.path.join(places.home, name) for name in CACHES]
    for variable, name in MOVED_BY.items():
        if os.path.isabs(os.environ.get(variable, "")):
            folders.append(os.path.join(os.environ[variable], name))
    return _is_in_one(places, place, folders)


def is_extension(places: Places, place: Place) -> bool:
    """Whether it belongs to an installed skill or plugin."""
    if any("/plugins/data/" in spelling + "/" for spelling in place.spellings):
        return False  # What a plugin has saved is the user's.
    folders = [os.path.join(paths.claude_dir(), name) for name in EXTENSIONS]
    folders.append(os.path.join(places.home, ".agents/skills"))
    # A skill is often a link to the folder where it is written.
    skills = folders[0] + "/"
    if place.named.startswith(skills):
        skill = skills + place.named.removeprefix(skills).partition("/")[0]
        if os.path.isfile(os.path.join(skill, "SKILL.md")):
            folders.append(skill)
    return _is_in_one(places, place, folders)


def is_tool_result(places: Places, place: Place) -> bool:
    """Whether it is a long result of this session's, which the client saved for Claude to read."""
    if not os.path.isabs(places.transcript):
        return False
    session = os.path.realpath(places.transcript.removesuffix(".jsonl"))
    return within(place.real, os.path.join(session, "tool-results"))


def _is_in_one(places: Places, place: Place, folders: list[str]) -> bool:
    for folder in folders:
        if any(within(spelling, fold(folder)) for spelling in place.spellings):
            real = os.path.realpath(folder)
            if within(place.real, real) and places.can_be_project(real):
                return True
    return False
