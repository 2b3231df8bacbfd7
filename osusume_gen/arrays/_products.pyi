from osusume_gen.arrays.aliases import Floats, Ints

class Rows:
    def __init__(self, starts: Ints, columns: Ints, values: Floats, width: int) -> None: ...

def best_entries(matrix: Rows, best: Ints, scores: Floats, first: int, last: int) -> None: ...
def drop_smallest(matrix: Rows, count: int, values: Floats) -> None: ...
def best_products(
    left: Rows,
    right: Rows,
    groups: Ints | None,
    known: Ints,
    best: Ints,
    scores: Floats,
    first: int,
    last: int,
) -> None: ...
def sparse_dots(
    left: Rows, own: Ints, right: Rows, partners: Ints, dots: Floats, first: int, last: int
) -> None: ...
def values_at(matrix: Rows, columns: Ints, values: Floats) -> None: ...
def largest_products(left: Rows, right: Rows, partners: Ints, largest: Floats) -> None: ...
def dense_dots(
    left: Ints, vectors: Ints, scale: float, partners: Ints, dots: Floats, first: int, last: int
) -> None: ...
def dense_product(left: Rows, right: Floats, sums: Floats, first: int, last: int) -> None: ...
def shared_columns(
    left: Rows,
    right: Rows,
    marks: Ints,
    partners: Ints,
    least_share: float,
    shared: Ints,
    strengths: Floats,
    first: int,
    last: int,
) -> None: ...
