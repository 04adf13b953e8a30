"""Uploading: the files in use, their controls, and the questions that reading them raises."""
