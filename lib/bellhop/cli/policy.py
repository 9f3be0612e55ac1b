"""`bellhop policy`."""

import os
from typing import Annotated

import typer

from bellhop.base import files, text

app = typer.Typer()


@app.command(epilog='Examples:\n\nbellhop policy\n\n$EDITOR "$(bellhop policy --file)"')
def policy(
    file: Annotated[
        bool, typer.Option("--file", help="Print the path of your own copy, making it if need be.")
    ] = False,
) -> None:
    """Show the policy that the judge follows. Delete your copy to go back to the default."""
    from bellhop.judge import model

    if file and not os.path.exists(model.policy_path()):
        files.write(model.policy_path(), model.policy() + "\n")
    print(model.policy_path() if file else text.visible(model.policy(), keep="\n\t"))
