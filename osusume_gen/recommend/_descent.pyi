from osusume_gen.arrays import Floats, Ints

def descend(
    starts: Ints, texts: Ints, weights: Floats, pulls: Floats, step: float, vectors: Floats, squares: Floats
) -> None: ...
