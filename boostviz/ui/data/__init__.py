"""Uploading, drawing and the Data page."""
