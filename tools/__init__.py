"""Scripts for those who work on tgh."""
