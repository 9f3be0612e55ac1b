"""The GitHub Actions band."""
