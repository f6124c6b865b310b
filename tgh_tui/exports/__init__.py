"""Characters, parties and the log as documents, and what it takes to read one back in."""
