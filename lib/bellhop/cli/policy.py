"""`bellhop policy`."""

import os
from typing import Annotated

import typer

from bellhop.base import files, text
from bellhop.judge import policy as judge_policy

app = typer.Typer()

FileOption = Annotated[
    bool, typer.Option("--file", help="Print the path of your own copy, making it if need be.")
]


@app.command(epilog='Examples:\n\nbellhop policy\n\n$EDITOR "$(bellhop policy --file)"')
def policy(file: FileOption = False) -> None:
    """Show the policy that the judge follows. Delete your copy to go back to the default."""
    if not file:
        print(text.visible(judge_policy.load(), keep="\n\t"))
        return
    if not os.path.exists(judge_policy.path()):
        files.write(judge_policy.path(), judge_policy.load() + "\n")
    print(judge_policy.path())
