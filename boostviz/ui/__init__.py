"""The Streamlit app: a shared frame, controls, caching, and one view per page."""

import gc

# At Python's default, the collector walks scikit-learn's objects again and again: during the
# imports before the first picture, and later in the middle of clicks.
gc.set_threshold(50_000, 5, 5)
