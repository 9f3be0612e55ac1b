"""Reads `permission.log` back: filtered, followed or summed up."""
