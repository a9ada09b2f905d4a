"""The definition of an exercise, and of a mistake that it can name."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from numpy.random import RandomState

# Factors by which a result is often wrong, for a first argument of m rows and p columns.
FACTORS: dict[str, Callable[[Any, Any], Any]] = {
    "−1": lambda m, p: -1,
    "1/2": lambda m, p: 1 / 2,
    "2": lambda m, p: 2,
    "m": lambda m, p: m,
    "m/2": lambda m, p: m / 2,
    "1/m": lambda m, p: 1 / m,
    "2/m": lambda m, p: 2 / m,
    "1/(2m)": lambda m, p: 1 / (2 * m),
    "m²": lambda m, p: m * m,
    "m²/2": lambda m, p: m * m / 2,
    "m²/4": lambda m, p: m * m / 4,
    "m/(m − 1)": lambda m, p: m / (m - 1),
    "m/(m + 1)": lambda m, p: m / (m + 1),
    "m/(n + 1)": lambda m, p: m / p,
    "m/n": lambda m, p: m / (p - 1),
    "1/(n + 1)": lambda m, p: 1 / p,
}


class Mistake(Exception):
    """A short name, what to tell the learner, and one or more answers that make the mistake.

    The check sees only results, so the message should say what the result does, and then ask
    about likely causes. A wrong answer is also recognized when multiplied by 2, m or −1.

    Parameters
    ----------
    answers : functions like the solution, or plain values where the exercise asks for one. A NaN
        in their results stands for any value.
    factors : the solution times any of these, named as in `FACTORS`, makes this mistake too
    raises : whether these answers are meant to stop with an error, which is then what is matched
    """

    def __init__(
        self,
        name: str,
        message: str,
        *answers: Any,
        factors: Sequence[str] = (),
        raises: bool = False,
    ) -> None:
        super().__init__(name, message)
        self.name, self.message, self.answers = name, message, answers
        self.factors, self.raises = factors, raises


@dataclass(frozen=True, eq=False)
class Exercise:
    """A right answer, inputs to try it on, and the wrong answers worth naming.

    Examples
    --------
    >>> from linreg_helpers import check
    >>> double = Exercise(
    ...     lambda x: 2 * x,
    ...     probes=[(3.0,), (5.0,)],
    ...     mistakes=[Mistake("squared", "That multiplies x by itself.", lambda x: x * x)],
    ... )
    >>> check(double, lambda x: x + x).passed, check(double, lambda x: x**2).mistake
    (True, 'squared')
    """

    solution: Any  # a function, whose parameter names the messages use, or a value
    _: KW_ONLY
    probes: Sequence[tuple[Any, ...]] = ((),)  # argument tuples, the smallest first
    generate: Callable[[RandomState], tuple[Any, ...]] | None = None  # makes one more, at random
    integers: Sequence[str] = ()  # the arguments that can be integer arrays in real use
    mistakes: Sequence[Mistake] = ()
    tolerated: Sequence[Mistake] = ()  # these pass, with their message as a note
    cautions: Sequence[tuple[tuple[Any, ...], str]] = ()  # a failure on the probe adds the note
    starter: Callable[..., Any] | None = None  # the faulty code that the learner is to repair
    fault: str = ""  # the fault in `starter`, shown if an edit has not changed the results
    use: Callable[..., Any] | None = None  # use(answer, *probe) returns a result or raises Mistake
    constant_in: str | None = None  # the argument that a wrong factor multiplies; else the result
    tolerance: float = 1e-5  # relative

    def __post_init__(self) -> None:
        if self.generate and not any(self.probes):  # then a generated input stands in for them
            object.__setattr__(self, "probes", [self.generate(RandomState(1000))])
