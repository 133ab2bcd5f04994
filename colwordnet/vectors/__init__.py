"""Word and sense vectors: their files, training and retrofitting."""
