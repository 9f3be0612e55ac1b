"""Keeps sessions going under `bellhop away`, by declining what nobody is there to answer."""
