"""Which WordNet senses a collocation has, and how it is worded: what the seeds teach about any pair."""
