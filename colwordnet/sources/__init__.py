"""WordNet, corpora and models: fetched on first use, checked and cached."""
