"""What the commands share to judge a pair: seeds, votes, the pair scorer, senses and calibration."""
