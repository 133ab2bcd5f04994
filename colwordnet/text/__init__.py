"""Collocations in running text: parsing, finding, classifying and mining them."""
