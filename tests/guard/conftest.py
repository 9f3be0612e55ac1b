import pytest

from bellhop.client.event import Event, ToolCall
from bellhop.guard.assess import assess
from tests.guard.sample_home import furnish


@pytest.fixture
def project(home):
    return furnish(home)


@pytest.fixture
def weigh(project):
    """The guard's assessment of a command, or of another tool's input. Nothing is ever run."""

    def assessment(command=None, tool="Bash", cwd=project, **tool_input):
        given = tool_input if command is None else {"command": command}
        return assess(Event.for_call(ToolCall(tool, given), str(cwd)))

    return assessment
