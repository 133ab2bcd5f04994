"""The engine that learns edges from seeds."""
