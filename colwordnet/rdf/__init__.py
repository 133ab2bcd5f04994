"""The vocabulary, the IRIs and the mapping from a lexicon to RDF."""
