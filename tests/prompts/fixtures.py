"""Fixtures for the tests of Slack answers and of away."""

import os
import time

import pytest

from bellhop.base import files, paths
from bellhop.presence.user import Presence, Watch, Where
from bellhop.slack import api, credential
from tests.prompts.simulation import Simulation
from tests.slack_answers.workspace import Workspace

NETWORK_SECONDS = 0.15


@pytest.fixture
def world(monkeypatch):
    """A simulation in which the user has been gone for an hour. Set `presence` to change that."""
    simulation = Simulation(monkeypatch)
    simulation.presence = Presence(Where.AWAY, 3600)
    monkeypatch.setattr(Watch, "look", lambda _: simulation.presence)
    yield simulation
    simulation.stop()


@pytest.fixture
def slack(monkeypatch):
    workspace = Workspace()
    credential.save(workspace.login)

    def call(*args, **arguments):
        time.sleep(NETWORK_SECONDS / 2)
        answer = workspace.call(*args, **arguments)
        time.sleep(NETWORK_SECONDS / 2)
        return answer

    monkeypatch.setattr(api, "call", call)
    return workspace


@pytest.fixture
def client_says(monkeypatch):
    """Makes this process the client, and returns a function that writes its status."""
    monkeypatch.setenv("CLAUDE_PID", str(os.getpid()))

    def write(status, **more):
        fields = {"sessionId": "s", "status": status, "statusUpdatedAt": time.time() * 1000}
        files.write_json(f"{paths.claude_dir()}/sessions/{os.getpid()}.json", fields | more)

    return write
