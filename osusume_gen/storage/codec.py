"""Stage values as MessagePack. Decoding follows the expected type, so a file cannot run code."""

from io import BytesIO
from typing import Any, TypeVar

import msgspec
import numpy as np
from scipy.sparse import csr_array

Value = TypeVar("Value")


def encode(value: object) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=_to_plain)


def decode(data: bytes | memoryview, kind: type[Value]) -> Value:
    """Raises `msgspec.DecodeError` where the data is not such a value."""
    return msgspec.msgpack.decode(data, type=kind, dec_hook=_from_plain)


def _to_plain(value: Any) -> object:
    if isinstance(value, np.ndarray):
        # NumPy's own format keeps the memory order, on which the last bit of a product depends.
        stream = BytesIO()
        np.save(stream, value, allow_pickle=False)
        return stream.getbuffer()
    if isinstance(value, csr_array):
        return (value.data, value.indices, value.indptr, *map(int, value.shape))
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"a stage's value cannot hold a {type(value).__name__}")


def _from_plain(kind: Any, plain: Any) -> object:
    if kind is csr_array:
        *parts, rows, columns = plain
        return csr_array(tuple(map(_array, parts)), shape=(rows, columns))
    return _array(plain)


def _array(data: bytes) -> object:
    return np.lib.format.read_array(BytesIO(data), allow_pickle=False)
