"""Counting the pairs of a corpus, on Dask."""
