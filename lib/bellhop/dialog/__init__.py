"""Native dialogs for permission prompts, questions, plans and replies."""
