"""Numbers worked out from a fitted model. Nothing here draws."""
