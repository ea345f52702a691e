"""Distributions as whole-number weights by value, and the arithmetic on them."""

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import TypeAlias, TypeVar

from rules.dice.tree import Exact

Weights: TypeAlias = dict[int, int]
A = TypeVar("A", bound=Exact)
B = TypeVar("B", bound=Exact)

# Beyond these, exact odds would take minutes or gigabytes.
MOST_VALUES = 1_000_000
_MOST_PAIRS = 5_000_000
_MOST_BYTES = 50_000_000
_MOST_PACKED_BYTES = 2_000_000
# Below this many pairs, packing costs more than it saves.
_FEW_PAIRS = 400


class TooHeavyError(Exception):
    """Exact odds are out of reach."""


def afford(work: float, most: float) -> None:
    if work > most:
        raise TooHeavyError


def mapped(weights: Mapping[A, int], change: Callable[[A], B]) -> dict[B, int]:
    result: dict[B, int] = defaultdict(int)
    for value, weight in weights.items():
        result[change(value)] += weight
    return dict(result)


def combined(
    left: Mapping[A, int], right: Mapping[A, int], join: Callable[[A, A], B]
) -> dict[B, int]:
    afford(len(left) * len(right), _MOST_PAIRS)
    result: dict[B, int] = defaultdict(int)
    for a, a_weight in left.items():
        for b, b_weight in right.items():
            result[join(a, b)] += a_weight * b_weight
        afford(len(result), MOST_VALUES)
    return dict(result)


def mixed(parts: Iterable[tuple[Exact, Weights]]) -> Weights:
    """Returns one of several distributions, each picked in proportion to its share."""
    scaled, size = [], 0
    for share, part in parts:
        if share:
            scaled.append((Fraction(share, sum(part.values())), part))
            afford(size := size + len(part), _MOST_PAIRS)
    common = math.lcm(*(scale.denominator for scale, _ in scaled))
    result: Weights = defaultdict(int)
    for scale, part in scaled:
        factor = scale.numerator * (common // scale.denominator)
        for value, weight in part.items():
            result[value] += weight * factor
    return dict(result)


def fair_sum(count: int, faces: range) -> Weights:
    """Returns the sum of fair dice: the coefficients of ((1 - x^s) / (1 - x))^n.

    Its derivative gives each coefficient from three earlier ones, and the halves are mirrored.
    """
    n, s = count, len(faces)
    size = n * (s - 1) + 1
    afford(size, MOST_VALUES)
    afford(size * n * s.bit_length() / 8, _MOST_BYTES)
    ways = [1]
    for k in range((size - 1) // 2):
        following = (k + n) * ways[k]
        if k >= s - 1:
            following += (k - s + 1 - n * s) * ways[k - s + 1]
        if k >= s:
            following += (n * (s - 1) - k + s) * ways[k - s]
        ways.append(following // (k + 1))
    return dict(enumerate(ways + ways[: size // 2][::-1], n * faces.start))


def repeated(weights: Weights, count: int) -> Weights:
    """The sum of `count` alike, as one power of a big integer with the weights as digits."""
    if count <= 1:
        return weights if count else {0: 1}
    if not _is_dense(weights):
        half = repeated(weights, count // 2)
        return added(added(half, half), repeated(weights, count % 2))
    width = sum(weights.values()).bit_length() * count // 8 + 1
    size = (max(weights) - min(weights)) * count + 1
    afford(size * width, _MOST_PACKED_BYTES)
    return _unpack(_pack(weights, width) ** count, width, size, min(weights) * count)


def added(left: Weights, right: Weights) -> Weights:
    few = len(left) * len(right) < _FEW_PAIRS or min(len(left), len(right)) < 16
    if few or not (_is_dense(left) and _is_dense(right)):
        return combined(left, right, operator.add)
    width = (sum(left.values()) * sum(right.values())).bit_length() // 8 + 1
    least = min(left) + min(right)
    size = max(left) + max(right) - least + 1
    afford(size * width, _MOST_PACKED_BYTES)
    return _unpack(_pack(left, width) * _pack(right, width), width, size, least)


def _is_dense(weights: Weights) -> bool:
    return max(weights) - min(weights) < 4 * len(weights)


def _pack(weights: Weights, width: int) -> int:
    values = range(min(weights), max(weights) + 1)
    digits = b"".join(weights.get(value, 0).to_bytes(width, "little") for value in values)
    return int.from_bytes(digits, "little")


def _unpack(packed: int, width: int, size: int, least: int) -> Weights:
    digits = packed.to_bytes(size * width, "little")
    weights = (int.from_bytes(digits[i * width : (i + 1) * width], "little") for i in range(size))
    return {value: weight for value, weight in enumerate(weights, least) if weight}
