import pytest

from tests.checkpoints.workshop import Session, make_project


@pytest.fixture
def project(home):
    return make_project(home)


@pytest.fixture
def session(project):
    return Session(project)


@pytest.fixture
def store(home):
    return home / ".claude/hooks/bellhop/checkpoints"
