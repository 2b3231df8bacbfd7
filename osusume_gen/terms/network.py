"""Which terms go together."""

import numpy as np

from osusume_gen.arrays import Sparse, TopK, best_entries, column_counts, entry_rows, with_values

_RELATED = 8


def related_terms(usage: Sparse) -> TopK:
    """From papers by terms: for each term, those that share most papers with it."""
    present = usage.sign()
    papers = column_counts(present)
    together = (present.T @ present).tocsr()
    term, other = entry_rows(together), together.indices
    # Less the meetings that chance would bring, and half a paper, as one meeting says little.
    surplus = np.maximum(together.data - papers[term] * papers[other] / usage.shape[0] - 0.5, 0)
    cosines = surplus * (term != other) / np.sqrt(papers[term] * papers[other])
    return best_entries(with_values(together, cosines), _RELATED)
