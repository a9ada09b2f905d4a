"""The function that released homework notebooks import."""

import pytest

from linreg_helpers._internal import output_capture, validation
from linreg_helpers.homework_support import is_support_module


@pytest.mark.parametrize("module", [validation, output_capture])
def test_validation_and_output_capture_are_support_modules(module):
    assert is_support_module(module.__name__)


@pytest.mark.parametrize(
    "module_name",
    ["linreg_helpers", "linreg_helpers.exact", "linreg_helpers._internals", "numpy._internal", ""],
)
def test_other_modules_are_not_support_modules(module_name):
    assert not is_support_module(module_name)
