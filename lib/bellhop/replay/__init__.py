"""Tries the guard on past and made-up calls, and proposes rules. Nothing is ever executed."""
