"""The graph that users open: its folder, its recipe, its dictionaries and its store."""
