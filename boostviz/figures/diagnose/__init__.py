"""The charts of the Diagnose page, one module for each section."""
