"""Built-in datasets, and reading and encoding tables."""
