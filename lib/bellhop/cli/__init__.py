"""The `bellhop` command: one module for each verb."""
