"""Every metric and report."""
