"""Lexical functions in context, after Moreno, Ferraro and Wanner (2013)."""
