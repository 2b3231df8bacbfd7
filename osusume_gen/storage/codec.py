"""Values as MessagePack. Decoding follows the expected type, so a file cannot run code.

`encode` gives one portable string of bytes, as a saved model needs. `pack` is for the cache, whose values can be a
large share of all memory: it leaves the arrays out of the message, so that neither direction copies them.
"""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from math import prod
from typing import Any, Literal, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from osusume_gen.arrays import canonicalise

Value = TypeVar("Value")

_ALIGNMENT = 64
_OFFSET_SIZE = 8


def encode(value: object) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=partial(_to_plain, _array_as_bytes))


def decode(data: bytes | memoryview, kind: type[Value]) -> Value:
    """Raises `msgspec.DecodeError` where the data is not such a value."""
    return msgspec.msgpack.decode(data, type=kind, dec_hook=partial(_from_plain, _array_from_bytes))


def pack(value: object) -> list[bytes | memoryview]:
    """Parts to write one after another: the memory of each array, the message, and the message's offset."""
    parts: list[bytes | memoryview] = []
    end = 0

    def set_aside(array: NDArray[Any]) -> object:
        nonlocal end
        order: Literal["C", "F"] = "F" if array.flags.f_contiguous else "C"
        memory, start = array.ravel(order).view(np.uint8).data, end
        parts.extend([memory, bytes(-array.nbytes % _ALIGNMENT)])
        end += array.nbytes + len(parts[-1])
        return array.dtype.str, array.shape, order, start

    message = msgspec.msgpack.encode(value, enc_hook=partial(_to_plain, set_aside))
    return [*parts, message, end.to_bytes(_OFFSET_SIZE)]


def unpack(data: memoryview, kind: type[Value]) -> Value:
    """`data` holds the parts that `pack` gave. The value's arrays are views of it."""

    def view(place: Any) -> object:
        dtype, shape, order, start = place
        return np.frombuffer(data, dtype, prod(shape), start).reshape(shape, order=order)

    message = data[int.from_bytes(data[-_OFFSET_SIZE:]) : -_OFFSET_SIZE]
    return msgspec.msgpack.decode(message, type=kind, dec_hook=partial(_from_plain, view))


def _to_plain(write_array: Callable[[NDArray[Any]], object], value: Any) -> object:
    if isinstance(value, np.ndarray):
        return write_array(value)
    if isinstance(value, csr_array):
        return (value.data, value.indices, value.indptr, *map(int, value.shape))
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"a stage's value cannot hold a {type(value).__name__}")


def _from_plain(read_array: Callable[[Any], object], kind: Any, plain: Any) -> object:
    if kind is csr_array:
        *parts, rows, columns = plain
        matrix = csr_array(tuple(map(read_array, parts)), shape=(rows, columns))
        # Neither SciPy's kernels nor ours check a matrix's own indices, and this one comes from a file.
        matrix.check_format(full_check=True)
        return canonicalise(matrix)
    return read_array(plain)


def _array_as_bytes(array: NDArray[Any]) -> object:
    # NumPy's own format keeps the memory order, on which the last bit of a product depends.
    stream = BytesIO()
    np.save(stream, array, allow_pickle=False)
    return stream.getbuffer()


def _array_from_bytes(data: bytes) -> object:
    return np.lib.format.read_array(BytesIO(data), allow_pickle=False)
