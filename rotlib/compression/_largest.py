"""The steps that all formats share: drop the largest component, and put it back."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rotlib._arrays import Array, checked, floats, refuse, rotation
from rotlib.compression.codec import Integers

_KEPT = np.array([[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]])
_RESTORED = np.array([[3, 0, 1, 2], [0, 3, 1, 2], [0, 1, 3, 2], [0, 1, 2, 3]])


def split(q: NDArray) -> tuple[Integers, NDArray, NDArray]:
    """The index of the largest component (the first, in a tie), its value (..., 1), the rest."""
    # In a browser, argmax has 32 bits, and a code that is built on it would overflow.
    index = np.abs(q).argmax(axis=-1).astype(np.int64)
    largest = np.take_along_axis(q, index[..., None], axis=-1)
    return index, largest, np.take_along_axis(q, _KEPT[index], axis=-1)


def join(index: Integers, largest: ArrayLike, kept: NDArray) -> Array:
    """The unit quaternion with `largest` (..., 1) back in its place."""
    parts = np.concatenate([kept, np.broadcast_to(largest, (*kept.shape[:-1], 1))], axis=-1)
    return checked(rotation(np.take_along_axis(parts, _RESTORED[index], axis=-1), "codes"))


def radicand(kept: NDArray) -> NDArray:
    """1 − a² − b² − c², shaped (..., 1), in the precision of `kept`."""
    return 1 - (kept * kept).sum(axis=-1, keepdims=True)


def restore(index: Integers, kept: NDArray, codes: Integers) -> Array:
    """`join`, with the largest component taken from the unit length."""
    square = radicand(kept)
    refuse(square[..., 0] < 0, "codes", "three components whose squares sum to 1 at most", codes)
    return join(index, np.sqrt(square), kept)


def pack(index: Integers, fields: NDArray, width: int) -> Integers:
    """The index in the top two bits, then a, b and c in `width` bits each."""
    a, b, c = np.moveaxis(fields.astype(np.int64), -1, 0)
    return index << 3 * width | a << 2 * width | b << width | c


def unpack(codes: Integers, width: int) -> tuple[Integers, Integers]:
    shifts = width * np.array([2, 1, 0], dtype=np.int64)
    return codes >> 3 * width, codes[..., None] >> shifts & 2**width - 1


def error_bound(slip: float) -> float:
    """The angle that cannot be passed if no kept component moves by more than `slip`."""
    return 2 * math.sqrt(3) * slip / math.sqrt(1 - 3 * (0.5 + slip) ** 2)


# What float32 arithmetic, and a length that `as_unity_holds` lets by, can add to a slip.
FLOAT32_SLIP = 6e-6


def as_unity_holds(q: ArrayLike) -> NDArray[np.float32]:
    """Float32 rotations. Those of unit length are not normalised again: it could flip a bit."""
    unit, given = checked(rotation(q, "q")), floats(q, "q")
    given = given.reshape(unit.shape)
    close = np.abs(given - unit).max(axis=-1, keepdims=True) < 5e-6
    return np.where(close, given, unit).astype(np.float32)
