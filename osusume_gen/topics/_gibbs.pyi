from osusume_gen.arrays import Ints
from osusume_gen.topics.state import Assignments, Counts, KernelPriors

STRANDS: int
LANES: int
MOST_TOPICS: int
INSTRUCTION_SETS: dict[str, int]

def sweep(
    tokens: Assignments,
    edges: Ints,
    counts: Counts,
    priors: KernelPriors,
    *,
    learn: bool,
    level: int,
    state: int,
) -> Ints: ...
def count(rows: Ints, topics: Ints, counts: Ints) -> None: ...
