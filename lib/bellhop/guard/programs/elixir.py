"""Elixir and Erlang."""

from bellhop.guard import rules
from bellhop.guard.rulekit.access import text
from bellhop.guard.rulekit.tables import always, builder, lister, verbs

MIX = builder({"--only --exclude --include --seed": text})

PROGRAMS = {
    "mix": verbs(
        {
            "test compile clean format credo dialyzer docs coveralls xref": MIX,
            "sobelow phx.routes": MIX,
            "deps deps.tree hex.outdated hex.info help": lister(),
            "deps.get archive.install escript.install local.hex": always(rules.INSTALL),
            "run eval cmd do": always(rules.INLINE_CODE),
        }
    ),
    "rebar3 gleam": verbs({"compile clean eunit ct dialyzer build test check format": builder()}),
    "elixir iex erl escript": always(rules.INLINE_CODE),
}
