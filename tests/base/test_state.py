import os
import random
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bellhop.base import paths, state


def age(path, days):
    os.utime(path, (time.time() - days * state.DAY,) * 2)


def test_state_is_private_and_can_be_removed():
    state.write("note", {"a": 1})
    assert (state.read("note"), stat.S_IMODE(os.stat(state.file("note")).st_mode)) == (
        {"a": 1},
        0o600,
    )
    state.remove("note")
    state.remove("note")
    assert state.read("note") == {}


@pytest.mark.parametrize(
    "stored", [b"", b'{"a": ', b"\xff\0", b"[1]", pytest.param(b"[" * 1_000_000, id="nested")]
)
def test_corrupt_state_is_empty(stored):
    state.write("note", {})
    Path(state.file("note")).write_bytes(stored)
    assert state.read("note") == {}


def test_each_name_has_its_own_file_inside_the_folder():
    chance = random.Random(1)
    names = {
        "".join(chance.choices("a./_2f\0é\ud800 ", k=chance.choice([1, 3, 5, 300])))
        for _ in range(300)
    }
    for name in names:
        state.write(name, {"name": name})
    assert all(state.read(name) == {"name": name} for name in names)
    assert len(list(Path(paths.state_file("")).glob("*.json"))) == len(names)


def test_a_lock_loses_no_update():
    def count(_):
        with state.lock("count"):
            state.write("count", {"n": state.read("count").get("n", 0) + 1})

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(count, range(200)))
    assert state.read("count") == {"n": 200}


def test_a_lock_is_freed_when_its_holder_is_killed():
    script = "from bellhop.base import state\nwith state.lock('a'): print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        holder.stdout.readline()
        with state.lock("a", wait=False) as held:
            assert not held
        holder.kill()
    with state.lock("a", wait=False) as held:
        assert held


def test_week_old_state_is_pruned_once_a_day():
    for name, days in (("old", 8), ("recent", 6)):
        state.write(name, {"a": 1})
        age(state.file(name), days)
    state.prune()
    assert state.read("old")
    age(paths.state_file("pruned"), 2)
    state.prune()
    assert (state.read("old"), state.read("recent")) == ({}, {"a": 1})
