"""Which terms go together, and which to learn first."""

import numpy as np

from osusume_gen.arrays import Best, Sparse, best_entries, column_counts, entry_rows, with_values

_RELATED = 8
_PREREQUISITES = 4


def term_network(usage: Sparse, contains: Sparse) -> tuple[Best, Best]:
    """Related terms and prerequisites. Terms are most essential first; `contains` marks a term's parts."""
    present = usage.sign()
    papers = column_counts(present)
    together = (present.T @ present).tocsr()
    term, other = entry_rows(together), together.indices
    # Less the meetings that chance would bring, and half a paper, as one meeting says little.
    surplus = np.maximum(together.data - papers[term] * papers[other] / usage.shape[0] - 0.5, 0) * (
        term != other
    )
    related = with_values(together, surplus / np.sqrt(papers[term] * papers[other]))
    # Subsumption (Sanderson and Croft 1999): most papers on the term use the more essential one too.
    share = surplus / papers[term]
    assumed = with_values(together, share * (share > 0.15) * (together.data > 1)) + contains
    earlier = with_values(assumed, assumed.data * (assumed.indices < entry_rows(assumed)))
    return best_entries(related, _RELATED), best_entries(earlier, _PREREQUISITES)
