"""What `import colwordnet` offers. These modules load at every start, so they import heavy parts on use."""
