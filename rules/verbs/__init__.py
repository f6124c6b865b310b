"""The verbs that act on a party."""
