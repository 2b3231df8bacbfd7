from math import log, sqrt

import numpy as np
import pytest

from osusume_gen.api import OsusumeError, Paper, analyse
from osusume_gen.topics.distances import cosine_distance, euclidean_distance, kl_divergence

EVEN, UNEVEN = np.array([0.5, 0.5]), np.array([0.25, 0.75])


def test_worked_examples():
    assert kl_divergence(EVEN, UNEVEN) == pytest.approx(0.5 * log(2) + 0.5 * log(2 / 3))
    assert kl_divergence(UNEVEN, EVEN) == pytest.approx(0.25 * log(0.5) + 0.75 * log(1.5))
    assert cosine_distance(EVEN, UNEVEN) == pytest.approx(1 - 2 / sqrt(5))
    assert euclidean_distance(EVEN, UNEVEN) == pytest.approx(sqrt(1 / 8))


@pytest.mark.parametrize("distance", [kl_divergence, cosine_distance, euclidean_distance])
def test_rows_broadcast_and_each_is_nearest_to_itself(distance):
    theta = np.random.default_rng(0).dirichlet(np.ones(9), 20).astype(np.float32)
    table = distance(theta[:, None], theta)
    assert table.argmin(axis=1).tolist() == list(range(20))
    assert table.min() >= 0
    assert distance(theta[3], theta) == pytest.approx(table[3], abs=1e-6)


def test_the_api_orders_the_other_papers_by_each_distance():
    subjects = ["parsing grammar treebank syntax", "speech acoustic phoneme microphone"]
    papers = [Paper(id=f"p{row:02}", title={"en": subjects[row % 2]}, language="en") for row in range(12)]
    library = analyse(papers, jobs=1)
    theta = library.analysis.topics.theta
    for name, distance in {
        "kl": kl_divergence,
        "cosine": cosine_distance,
        "euclidean": euclidean_distance,
    }.items():
        found = library.topic_distances("p00", name)
        assert found == pytest.approx(
            {papers[row].id: float(distance(theta[0], theta[row])) for row in range(1, 12)}, abs=1e-6
        )
        assert list(found.values()) == sorted(found.values())
        assert set(list(found)[:5]) == {paper.id for paper in papers[2::2]}
    with pytest.raises(OsusumeError, match="kl, cosine, euclidean"):
        library.topic_distances("p00", "manhattan")
