"""The records, the categories and the file formats."""
