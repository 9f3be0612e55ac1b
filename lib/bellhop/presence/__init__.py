"""Where the user is (`user.Watch`), and which terminal a session runs in (`terminal`)."""
