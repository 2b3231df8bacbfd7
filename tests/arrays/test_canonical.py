from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Sparse
from osusume_gen.run import Run


@dataclass(frozen=True)
class Inner:
    by_language: dict[str, Sparse]


@dataclass(frozen=True)
class Outer:
    optional: Sparse | None
    parts: tuple[Inner, ...]


def untidy():
    return Sparse((np.float32([1, 2, 4]), np.int32([4, 1, 4]), np.int32([0, 3])), shape=(1, 9))


def test_every_matrix_in_a_stages_value_is_canonical():
    value = Run(1).stage("any", lambda: Outer(untidy(), (Inner({}), Inner({"ja": untidy()}))))
    for matrix in value.optional, value.parts[1].by_language["ja"]:
        assert (matrix.indices.tolist(), matrix.data.tolist()) == ([1, 4], [2, 5])
