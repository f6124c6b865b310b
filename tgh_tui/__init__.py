"""The way in: the `tgh` command, the app and exports."""
