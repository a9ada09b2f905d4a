"""Pseudorandom values that are identical on every platform and version of Python."""

import hashlib
from collections.abc import Iterable


class RandomStream:
    """The pseudorandom generator of one question: SHA-256 of the seed, its ID and a counter.

    Neither `random` nor NumPy guarantees the same integers across versions. SHA-256 does, and its
    output for one question reveals nothing about the seed.
    """

    def __init__(self, seed: int, question_id: str) -> None:
        self._key = f"{seed}/{question_id}"
        self._counter = 0

    def draw_integer(self, low: int, high: int) -> int:
        """Return an integer from `low` to `high`, inclusive."""
        self._counter += 1
        digest = hashlib.sha256(f"{self._key}/{self._counter}".encode()).digest()
        return low + int.from_bytes(digest, "big") % (high - low + 1)

    def draw_integers(self, count: int, low: int, high: int) -> list[int]:
        """Return `count` integers from `low` to `high`, inclusive, with replacement."""
        return [self.draw_integer(low, high) for _ in range(count)]

    def draw_signed_integer(self, low: int, high: int) -> int:
        """Return an integer of either sign, with an absolute value from `low` to `high`."""
        return self.choose_one(-1, 1) * self.draw_integer(low, high)

    def draw_sample[T](self, population: Iterable[T], count: int) -> list[T]:
        """Return `count` items of `population`, without replacement and in random order."""
        remaining = list(population)
        return [remaining.pop(self.draw_integer(0, len(remaining) - 1)) for _ in range(count)]

    def choose_one[T](self, *options: T) -> T:
        """Return one of `options`, each with equal probability."""
        return options[self.draw_integer(0, len(options) - 1)]
