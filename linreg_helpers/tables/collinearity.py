"""Dependent features and target leakage, from the standardized table after `compress_rows`."""

from collections.abc import Collection, Hashable

import numpy as np

from .._internal.rank import RankDecomposition
from .._internal.types import Matrix, Vector
from .findings import Finding

NEARLY_DEPENDENT_R2 = 0.99  # of one feature on the others
LEAKAGE_R2 = 0.999  # of the target on all the features
SINGLE_FEATURE_LEAKAGE_R2 = 0.95


def select_independent_features(
    Z: Matrix,
    rounding_errors: Vector,
    names: list[Hashable],
    indicator_names: Collection[Hashable],
    row_count: int,
) -> tuple[list[int], list[Finding]]:
    """Return the indices of the features to keep. Of dependent features, the last are dropped."""
    kept = [j for j in range(len(names)) if Z[:, j].any()]
    findings = [
        Finding("constant", name, is_left_out=True) for j, name in enumerate(names) if j not in kept
    ]
    size = {"rows": row_count, "parameters": len(kept) + 1}
    max_feature_count = max(1, row_count - 2)  # one spare row lets the fit have residuals
    if len(kept) > max_feature_count:
        kept.sort(key=lambda j: names[j] in indicator_names)
        dropped = [names[j] for j in kept[max_feature_count:]]
        findings.append(Finding("too_many_features", details={**size, "columns": dropped}))
        kept = sorted(kept[:max_feature_count])
    elif kept and row_count < 3 * (len(kept) + 1):
        findings.append(Finding("few_rows", details=size))

    def find_dependent(indices: list[int]) -> list[int]:
        decomposition = RankDecomposition.from_matrix(Z[:, indices], rounding_errors[indices])
        return [indices[k] for k in decomposition.dependent_indices]

    independent: list[int] = []
    for j in find_dependent(kept) if kept else []:
        if dependent := find_dependent([*independent, j]):
            kept.remove(j)
            columns = [names[k] for k in dependent]
            findings.append(Finding("dependent", names[j], details={"columns": columns}))
        else:
            independent.append(j)
    return kept, findings


def detect_collinearity_and_leakage(
    Z: Matrix, z: Vector, names: list[Hashable], target: Hashable, row_count: int
) -> list[Finding]:
    """Report features that the others nearly determine, and those that nearly determine `z`."""
    findings = []
    pseudoinverse = np.linalg.pinv(Z)
    r2_on_others = 1 - 1 / (len(Z) * np.sum(pseudoinverse**2, axis=1))
    if columns := [names[j] for j in np.flatnonzero(r2_on_others > NEARLY_DEPENDENT_R2)]:
        details = {"columns": columns, "share": NEARLY_DEPENDENT_R2}
        findings.append(Finding("nearly_dependent", details=details))

    coefficients = pseudoinverse @ z
    r2 = 1 - np.mean((Z @ coefficients - z) ** 2)
    single_feature_r2 = (z @ Z / len(Z)) ** 2
    if r2 > LEAKAGE_R2 and row_count > len(names) + 2:
        columns = [names[j] for j in np.flatnonzero(np.abs(coefficients) > 0.01)] or names
        findings.append(Finding("leakage", target, details={"columns": columns, "share": r2}))
    elif single_feature_r2.max() > SINGLE_FEATURE_LEAKAGE_R2:
        details = {"columns": [names[single_feature_r2.argmax()]], "share": single_feature_r2.max()}
        findings.append(Finding("leakage", target, details=details))
    return findings
