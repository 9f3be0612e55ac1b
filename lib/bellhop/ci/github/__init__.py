"""Asks gh, and reads its replies."""
