"""Sends a prompt to Slack as a direct message, and takes the answer from reactions and replies.

It polls. Socket Mode would give a click to any one listener, and each prompt has its own.
"""
