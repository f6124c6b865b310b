"""Adventure Combat Engine."""
