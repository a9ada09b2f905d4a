"""scikit-learn's estimator protocol, implemented without importing scikit-learn."""

import inspect
from typing import Any, Self

from .formatting import format_names


class Estimator:
    """Base class that lets `clone`, pipelines and searches read and set constructor parameters."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the constructor's parameters by name. `deep` has no effect: none is nested."""
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **parameters: object) -> Self:
        """Set constructor parameters by name."""
        valid_names = list(self.get_params())
        unknown_names = [name for name in parameters if name not in valid_names]
        if unknown_names:
            raise ValueError(
                f"{type(self).__name__} has no parameter {format_names(unknown_names)}. "
                f"It accepts {format_names(valid_names) if valid_names else 'none'}."
            )
        vars(self).update(parameters)
        return self


# Only scikit-learn calls `__sklearn_tags__`, so it is already imported by then.
class Regressor(Estimator):
    """An estimator with `fit(features, target)` and `predict`."""

    def __sklearn_tags__(self) -> object:
        from sklearn.utils import RegressorTags, Tags, TargetTags

        return Tags("regressor", TargetTags(required=True), regressor_tags=RegressorTags())


class Transformer(Estimator):
    """An estimator with `fit(features)` and `transform`."""

    def __sklearn_tags__(self) -> object:
        from sklearn.utils import Tags, TargetTags, TransformerTags

        return Tags(None, TargetTags(required=False), transformer_tags=TransformerTags())
