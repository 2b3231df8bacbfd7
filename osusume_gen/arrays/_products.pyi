from osusume_gen.arrays.aliases import Floats, Ints, Sparse

class Rows:
    def __init__(self, matrix: Sparse) -> None: ...

def best_entries(matrix: Rows, first: int, last: int, best: Ints, scores: Floats) -> None: ...
def best_products(
    left: Rows, right: Rows, groups: Ints | None, first: int, last: int, best: Ints, scores: Floats
) -> None: ...
def sparse_dots(left: Rows, right: Rows, partners: Ints, first: int, last: int, dots: Floats) -> None: ...
def dense_dots(left: Floats, right: Floats, partners: Ints, first: int, last: int, dots: Floats) -> None: ...
def shared_columns(
    left: Rows,
    right: Rows,
    marks: Ints,
    partners: Ints,
    least_share: float,
    first: int,
    last: int,
    shared: Ints,
    strengths: Floats,
) -> None: ...
