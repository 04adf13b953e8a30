"""The pictures, formulas and tables of the Step by step page."""
