from dataclasses import dataclass

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra import numpy as arrays

from osusume_gen.arrays import Floats, Sparse
from osusume_gen.storage.codec import decode, encode, pack, unpack


@dataclass(frozen=True)
class Value:
    dense: Floats
    sparse: dict[str, Sparse]
    words: tuple[str, ...]


def through_bytes(value):
    return decode(encode(value), Value)


def through_parts(value):
    return unpack(memoryview(bytearray().join(pack(value))), Value)


both_ways = pytest.mark.parametrize("stored", [through_bytes, through_parts])


@both_ways
@given(dense=arrays.arrays(arrays.floating_dtypes(sizes=(32, 64)), arrays.array_shapes(min_side=0)))
def test_an_array_keeps_its_bits_type_and_memory_order(stored, dense):
    for original in (dense, dense.T):
        back = stored(Value(original, {}, ())).dense
        assert (back.dtype, back.shape, back.tobytes()) == (
            original.dtype,
            original.shape,
            original.tobytes(),
        )
        assert back.flags.f_contiguous == original.flags.f_contiguous
        assert back.flags.writeable


@both_ways
def test_a_sparse_matrix_keeps_its_shape_and_comes_back_canonical(stored):
    matrix = Sparse((np.float32([1, 2]), np.int32([4, 1]), np.int32([0, 2, 2])), shape=(2, 9))
    back = stored(Value(np.zeros(0), {"ja": matrix}, ("語",)))
    assert back.words == ("語",)
    assert back.sparse["ja"].shape == (2, 9)
    assert back.sparse["ja"].indices.tolist() == [1, 4]
    assert back.sparse["ja"].data.tolist() == [2, 1]
    assert back.sparse["ja"].dtype == np.float32


def test_a_matrix_with_a_column_out_of_range_is_a_decode_error():
    matrix = Sparse((np.float32([1]), np.int32([9]), np.int32([0, 1])), shape=(1, 9))
    with pytest.raises(msgspec.DecodeError):
        decode(encode(Value(np.zeros(0), {"ja": matrix}, ())), Value)


def test_an_array_of_objects_is_never_pickled():
    with pytest.raises(ValueError, match="allow_pickle"):
        encode(np.array([object()]))
    with pytest.raises(TypeError):
        pack(np.array([object()]))


def test_packing_copies_no_contiguous_array_and_takes_any_other():
    dense = np.arange(12.0).reshape(3, 4)
    assert np.shares_memory(np.asarray(pack(dense)[0]), dense)
    assert through_parts(Value(dense[:, 1], {}, ())).dense.tolist() == [1, 5, 9]


@pytest.mark.parametrize("dense", [b"not an array", 7, [1, 2]])
def test_data_of_another_shape_is_a_decode_error(dense):
    with pytest.raises(msgspec.DecodeError):
        decode(encode({"dense": dense, "sparse": {}, "words": []}), Value)
