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
# A checkpoint copies these when they fit, and asks nothing when they do not.
REBUILT = BUILD_OUTPUT | set(
    """
    .cache tmp .tmp log logs vendor deps .yarn .bundle .eggs .terraform .serverless .expo .vite
    .output .vercel .docusaurus storybook-static playwright-report test-results .stack-work
    dist-newstyle elm-stuff zig-out cmake-build-debug cmake-build-release
    """.split()
)
# A folder with one of these files is a virtual environment or a cache, whatever its name.
MARKERS = ("pyvenv.cfg", "CACHEDIR.TAG")
