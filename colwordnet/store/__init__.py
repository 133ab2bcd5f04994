"""The graph folder: building it, and reading it through templates."""
