"""Files: parties, their history, settings and homebrew."""
