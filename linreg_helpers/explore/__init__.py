"""Interactive figures. Each takes a design matrix and a target, and returns a widget."""

from .batches import batches
from .collinearity import collinearity
from .cost import cost
from .engine import Explorer
from .gradient import gradient
from .learning_rate import learning_rate
from .line import line
from .momentum import momentum
from .plane import plane
from .ridge import ridge
from .samples import samples
from .scaling import scaling
from .split import split
from .steps import steps

__all__ = [
    "Explorer",
    "batches",
    "collinearity",
    "cost",
    "gradient",
    "learning_rate",
    "line",
    "momentum",
    "plane",
    "ridge",
    "samples",
    "scaling",
    "split",
    "steps",
]
