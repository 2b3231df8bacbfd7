"""The starter collection. Installed as `osusume_gen.corpus`."""
