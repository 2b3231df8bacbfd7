"""When a translation is sure enough to show."""

import numpy as np

from osusume_gen.arrays import Floats, Sparse, best_entries, entry_rows, values_in_cells, with_values

CONFIDENT = 0.4
"""A translation with this confidence may be shown as fact. Any other serves only to rank."""
CERTAIN = 0.99
"""Only the glossary's translations have this confidence."""
DOUBTFUL = 0.39
"""The highest confidence of a translation that is not to be shown."""
LEARNT_WEIGHT = 0.9
"""It discounts a saved model's pair where the collection has no parallel text to bear it out."""
SYNONYM_SHARE = 0.75
"""A translation that has this share of the best one's score is nearly as good."""
_LEAST_LITERAL_SCORE = 0.25


def highest(scores: Sparse) -> Floats:
    """Each row's highest score, or 0."""
    return best_entries(scores, 1).scores[:, 0]


def agreed(scores: Sparse, literal: Sparse) -> Sparse:
    """The confidence of each row's translations. A confident one is the row's best, or nearly, in both directions.

    A literal pair holds both ways by its words, even where a synonym is commoner: 分野適応 beside 領域適応.
    """
    own = scores.data / highest(scores)[entry_rows(scores)]
    theirs = scores.data / highest(scores.T.tocsr())[scores.indices]
    share = np.minimum(own, theirs) / SYNONYM_SHARE
    confidence = np.where(share >= 1, scores.data, np.minimum(scores.data, DOUBTFUL * own * np.sqrt(share)))
    is_sure = (values_in_cells(literal, scores) > 0) & (own == 1) & (scores.data >= _LEAST_LITERAL_SCORE)
    return with_values(scores, np.where(is_sure, np.maximum(scores.data, CONFIDENT + 0.01), confidence))
