"""Repositories, releases and published packages."""

from bellhop.guard.losses.rows import QUIET, Table

REPOSITORY = "delete the repository {}"
RELEASE = "delete the release {}"
PACKAGE = "take the package {} off its registry"
IMAGE = "delete the image {} from its registry"

TABLE: Table = {
    "gh glab": {
        "repo|project delete": "delete the repository or project {}",
        "release delete": RELEASE,
        "release delete-asset": "delete a file of a release ({})",
        "issue|gist delete": "delete {} for good, with `{command}`",
        "codespace|cs delete": "delete a codespace, and the work in it",
        "repo sync --force": "overwrite the branch of {}",
        "": QUIET,
    },
    "hub": {"delete": REPOSITORY, "release delete": RELEASE, "": QUIET},
    "tea": {"repo|repos delete|rm": REPOSITORY, "release|releases delete|rm": RELEASE},
    "npm pnpm": {"unpublish": PACKAGE},
    "gem": {"yank": PACKAGE},
    "cargo": {"yank !--undo": PACKAGE},
    "dotnet": {"nuget delete": PACKAGE},
    "nuget": {"delete": PACKAGE},
    "pod": {"trunk delete": PACKAGE},
    "mix": {"hex.publish --revert": PACKAGE},
    "vsce": {"unpublish": PACKAGE},
    "anaconda": {"remove": PACKAGE},
    "crane gcrane skopeo": {"delete": IMAGE},
    "oras regctl": {"manifest|tag|image delete|rm": IMAGE},
    "jf jfrog": {"rt del|delete": "delete the artifacts {}"},
    "hf huggingface-cli": {"repo|repos delete": REPOSITORY},
    "dvc": {"gc -c|--cloud": "delete data from the remote store"},
    "hg": {"strip --no-backup": "delete commits, and keep no copy"},
    "jj": {
        "op|operation abandon": "erase the log of operations, by which lost commits are found",
        "util gc --expire": "erase the commits that no operation holds",
        "git push --deleted": "delete, on the remote, each branch that was deleted here",
        "": QUIET,
    },
    "svn": {"delete|del|rm|remove ... http*|svn*": "delete a folder of the shared repository"},
    "bfg": {"": "rewrite every commit of the repository"},
    "java": {"*bfg.jar|bfg*.jar": "rewrite every commit of the repository"},
    "p4": {"obliterate -y": "erase files and their history"},
}
