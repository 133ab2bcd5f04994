"""The index of a lexicon, and finding a word in it as people type it."""
