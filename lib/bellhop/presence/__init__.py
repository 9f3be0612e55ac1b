"""Where the user is (`user.Watch`), and whether a prompt still waits for them (`prompt.Prompt`)."""
