"""Elixir and Erlang."""

from bellhop.guard.access import text
from bellhop.guard.tables import always, builder, informer, verbs

PROGRAMS = {
    "mix": verbs(
        {
            "test compile format credo dialyzer docs coveralls xref sobelow phx.routes": builder(
                {"--only --exclude --include --seed": text}
            ),
            "deps deps.tree hex.outdated hex.info help": informer(),
            "deps.get archive.install escript.install local.hex": always("install"),
            "run eval cmd do": always("inline-code"),
        }
    ),
    "rebar3 gleam": verbs({"compile eunit ct dialyzer build test check format": builder()}),
    "elixir iex erl escript": always("inline-code"),
}
