"""The verdict on a phrase, proofreading and translation."""
