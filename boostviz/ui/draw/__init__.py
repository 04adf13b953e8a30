"""Drawing points by hand."""
