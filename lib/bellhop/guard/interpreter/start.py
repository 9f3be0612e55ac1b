"""Makes the context in which one tool call is examined."""

from bellhop.guard.interpreter import dispatch, walker
from bellhop.guard.paths.places import Places
from bellhop.guard.policy.policy import Policy
from bellhop.guard.rulekit.call import Context


def new_context(places: Places, policy: Policy) -> Context:
    places.walk.start_clock()
    return Context(places, policy, dispatch.examine, _follow)


def _follow(context: Context, text: str, cwd: str, stdin: str) -> str:
    return walker.Walker(context).follow(text, cwd, stdin)
