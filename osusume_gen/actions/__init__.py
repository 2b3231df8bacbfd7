"""What the commands, the MkDocs plugin and the Python API do, without printing."""
