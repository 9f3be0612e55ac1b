"""One or two lines under the prompt."""
