"""The pictures of the Step by step page."""
