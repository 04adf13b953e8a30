"""The Compare page's pictures."""
