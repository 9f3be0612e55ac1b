"""What the tables of programs are made of: calls, checks of arguments, and kinds of row."""
