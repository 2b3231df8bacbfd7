"""The names of pages. They are here so that a paper can be found by its page's address."""

import hashlib
from itertools import product

_DIGIT_PAIRS = ["".join(pair) for pair in product("abcdefghijklmnopqrstuvwxyz234567", repeat=2)]


def page_name(*identity: str) -> str:
    """Fifty bits of a hash: safe on any file system, and the same whatever else the collection holds."""
    bits = int.from_bytes(hashlib.blake2b("\0".join(identity).encode(), digest_size=8).digest())
    return "".join([_DIGIT_PAIRS[bits >> shift & 1023] for shift in range(0, 50, 10)])
