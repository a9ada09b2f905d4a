"""The validation of a plot's design matrix."""

import pytest

from linreg_helpers.plot.primitives import validate_plot_data


@pytest.mark.parametrize(
    ("X", "expected_detail"),
    [
        ([[1, 2], [1, 3]], r"\(2, 2\)"),  # one feature too few
        ([[1, 2, 5], [4, 3, 6]], r"column 0\b"),  # no column of ones
        ([[1, 2, 5], [1, 2, 6]], r"column 1\b"),  # a constant feature
        ([[1, 2, 5], [1, 3, 5]], r"column 2\b"),
    ],
)
def test_error_identifies_invalid_shape_or_column(X, expected_detail):
    with pytest.raises(ValueError, match=expected_detail):
        validate_plot_data(X, [7, 8], feature_count=2)
