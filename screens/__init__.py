"""What the app draws. Screens show state and send verbs; they know no rule."""
