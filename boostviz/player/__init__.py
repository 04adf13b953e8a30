"""The browser player: packing a scene for it, its code, and the standalone page."""
