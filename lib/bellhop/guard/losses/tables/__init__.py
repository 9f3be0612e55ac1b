"""Which subcommands lose what, by subject. `rows` explains the patterns."""
