"""Printing to a stream that cannot encode mathematical symbols."""

import pytest

import linreg_helpers as lh
from tests.support.streams import capture_stdout

pytestmark = pytest.mark.filterwarnings("error")


def test_symbols_are_transliterated_only_if_stream_cannot_encode_them():
    feedback = lh.Feedback(False, None, "θ₀ − α Xᵀy, café")
    assert "theta0 - alpha X^Ty, café" in capture_stdout(lambda: print(feedback))
    assert "θ₀ − α Xᵀy, café" in capture_stdout(lambda: print(feedback), "utf-8")
