"""Folders that tools fill. Nobody's work is in one, provided that git ignores it."""

# A tool makes these again by itself, on its next run.
CACHES = {
    "__pycache__",
    ".pytest_cache",
    ".mypy_cache",
    ".ruff_cache",
    ".hypothesis",
    ".pytype",
    ".turbo",
    ".parcel-cache",
    ".next",
    ".nuxt",
    ".svelte-kit",
    ".angular",
    ".nyc_output",
    ".sass-cache",
    ".gradle",
    ".dart_tool",
    ".zig-cache",
    "htmlcov",
}
# An install brings these back.
DEPENDENCIES = {
    "node_modules",
    "bower_components",
    ".pnpm-store",
    ".venv",
    "venv",
    "site-packages",
    ".tox",
    ".nox",
    ".pixi",
    "Pods",
    "DerivedData",
}
OWNED = CACHES | DEPENDENCIES
# A build fills these, but people drop files there too.
BUILD_OUTPUT = {"build", "dist", "out", "target", "coverage", "reports", "obj", "_build", ".build"}
