"""The works that a paper's neighbours cite."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import eye_array

from osusume_gen.arrays import Best, Floats, Ints, Sparse, best_products, sparse_dots, unit_rows
from osusume_gen.papers import Corpus
from osusume_gen.recommend.wording import Wording

_WORKS = 60
_SHARPNESS = 2.0


@dataclass(frozen=True)
class Votes:
    best: Best
    """Works as in `Citations.cites`. A paper's own references vote too."""
    voters: Sparse
    cited_by: Sparse

    def weights(self, works: Ints) -> Floats:
        return sparse_dots(self.voters, self.cited_by, works)

    def tallies(self, works: Ints) -> Ints:
        """Twice the number of related papers that cite each work, plus one if the paper itself does."""
        own = eye_array(len(works), format="csr", dtype=np.float32)
        return sparse_dots(2 * self.voters.sign() - own, self.cited_by, works).astype(np.int32)


def count_votes(corpus: Corpus, voters: Best, cites: Sparse, jobs: int) -> Votes:
    weights = unit_rows(voters.matrix(len(corpus), voters.scores**_SHARPNESS))
    weights += 0.5 * eye_array(len(corpus), format="csr", dtype=np.float32)
    groups = np.arange(cites.shape[1])
    return Votes(best_products(weights, cites, _WORKS, groups=groups, jobs=jobs), weights, cites.T.tocsr())


def cited_by(tally: int) -> Wording:
    """One of `Votes.tallies` in words."""
    others, itself = divmod(tally, 2)
    related = f"{others} related paper{'s' * (others > 1)}"
    if not itself:
        return Wording(f"関連論文{others}本が引用", f"Cited by {related}")
    if not others:
        return Wording("この論文が引用", "Cited by this paper")
    return Wording(f"この論文と関連論文{others}本が引用", f"Cited by this paper and {related}")
