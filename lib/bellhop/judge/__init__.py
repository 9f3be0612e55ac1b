"""A small model decides the calls that the guard's rules do not know."""
