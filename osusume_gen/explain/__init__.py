"""Why each item is on its list, and why a list is empty, as data. The phrasebook puts both into words."""

from osusume_gen.explain.ranking import PINNED, Item, Ranking, Reason
from osusume_gen.explain.reasons import explain_lists

__all__ = ["PINNED", "Item", "Ranking", "Reason", "explain_lists"]
