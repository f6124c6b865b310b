"""What opens over a screen, and takes the keys until it closes."""
