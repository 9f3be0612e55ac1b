"""A Mac for tests that run real programs: the real JXA script, under a stand-in osascript."""

import json
import os
import shlex
import shutil

from tests.support import ROOT, fake_program

NODE = shutil.which("node")


class Mac:
    def __init__(self, home):
        assert NODE, "these tests need node"
        self.home = home
        self.folder = home / "stand-ins"
        fake_program(
            self.folder,
            "osascript",
            f'exec {shlex.join([NODE, f"{ROOT}/tests/dialog/osascript.js"])} "$@"',
        )
        fake_program(self.folder, "open", 'cat > "$HOME/opened"')
        self.user_will()

    def user_will(self, *moves):
        (self.home / "moves.json").write_text(json.dumps(moves))

    def windows(self):
        record = self.home / "windows.jsonl"
        return (
            [json.loads(line) for line in record.read_text().split("\n")[:-1]]
            if record.exists()
            else []
        )


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True
