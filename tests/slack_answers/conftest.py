from tests.prompts.fixtures import client_says, slack, world

__all__ = ["client_says", "slack", "world"]
