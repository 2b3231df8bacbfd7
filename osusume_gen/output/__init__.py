"""What a run leaves on disk besides pages: the output folder itself, the zip and the export."""
