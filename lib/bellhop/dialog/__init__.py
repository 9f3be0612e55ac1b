"""Native dialogs for permission prompts, questions, plans and replies. `session.handle` is the way in."""
