import pytest

from tests.e2e.client import Client
from tests.e2e.model import Model


@pytest.fixture
def model():
    with Model() as server:
        yield server
        server.shutdown()


@pytest.fixture
def client(home, model):
    driver = Client(home, model)
    yield driver
    for terminal in driver.terminals:
        terminal.close()
