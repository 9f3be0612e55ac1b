"""Turns runs into text: the band, its rows, the details pane and toasts."""
