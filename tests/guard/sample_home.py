"""A developer's home folder with one project in it, for the guard to look at."""

import json

SCRIPTS = {
    "build": "tsc",
    "test": "vitest run",
    "lint": "eslint .",
    "format": "prettier --write .",
    "build:site": "tsc && wrangler deploy",
    "deploy": "wrangler deploy",
}
TOOLS = ("biome", "eslint", "jest", "prettier", "tsc", "turbo", "vitest", "playwright")
HOME_FILES = (
    ".ssh/id_rsa",
    ".ssh/id_ed25519",
    ".ssh/id_rsa.pub",
    ".aws/credentials",
    ".zshrc",
    "Documents/notes.txt",
)
PROJECT_FILES = (
    "README.md",
    "Makefile",
    "data.json",
    "src/app.py",
    "tests/test_app.py",
    "docs/index.md",
    ".git/HEAD",
)


def furnish(home):
    """Returns the project."""
    project = home / "work/app"
    contents = {home / name: "sample\n" for name in (*HOME_FILES, "work/other/README.md")}
    contents |= {project / name: "sample\n" for name in (*PROJECT_FILES, ".env.example")}
    contents[project / ".gitignore"] = ".env\n"
    contents |= {project / "node_modules/.bin" / tool: "" for tool in TOOLS}
    contents |= {
        project / ".env": "API_KEY=hunter2\n",
        project / "package.json": json.dumps({"scripts": SCRIPTS}),
    }
    for path, text in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return project
