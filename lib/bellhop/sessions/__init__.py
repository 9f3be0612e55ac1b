"""The running sessions: what each is called, what it wants, and how to go to it."""
