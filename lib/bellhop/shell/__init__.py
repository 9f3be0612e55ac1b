"""Reads shell text without running it, and says where bash or zsh might read it otherwise."""
