"""The Oxigraph store, and SPARQL."""
