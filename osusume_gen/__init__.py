"""Turn Japanese and English papers into a static site that tells a newcomer what to read."""
