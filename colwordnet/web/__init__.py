"""The server: SPARQL endpoint, linked-data pages, JSON API and explorer."""
