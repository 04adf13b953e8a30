"""Lessons kept as text files, their worksheet, and the static site."""
