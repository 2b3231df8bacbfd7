"""The sentences in which papers say what a term means."""

from osusume_gen.guide.definitions.quoting import quote_definitions

__all__ = ["quote_definitions"]
