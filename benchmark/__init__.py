"""Times tgh in a pseudo-terminal, beside its peers. docs/performance.md gives the method."""
