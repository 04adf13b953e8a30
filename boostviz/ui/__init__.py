"""The Streamlit app: a shared frame, controls, caching, and one view per page."""
