"""Values on disk: their encoding, files that are replaced whole, and the cache."""
