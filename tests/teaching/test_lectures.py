"""The decks' content. `tests/e2e/site/test_slides.py` checks their layout in a browser."""

import re

import matplotlib.pyplot as plt
import pytest
from matplotlib.text import Text

from linreg_course.site.page_sources import find_decks
from linreg_course.slides import sphinx_extension
from linreg_helpers._internal.paths import LECTURES_DIRECTORY
from linreg_helpers.explore import Explorer
from linreg_helpers.plot.style import STYLE

POINTS_PER_INCH = 72
MIN_FONT_SIZE_PIXELS = 24
# Reference values from NumPy, statsmodels and scikit-learn, by the first character of the deck's
# file name. The text around a value locates it in the deck.
EXPECTED_VALUES = {
    "1": ["| 23.2 |", "| −7.5 |", "= 23.33$$", "α = 0.9997", "314 × 4"],
    "2": ["(−5.33, 6)", "(21.6, −7.8)", "11,896,017 | 109,315 | 175", "costs 0.65 mpg"],
    "3": ["= 0.358$$", "(22.67, −10.5)", "needs 104 steps", "about 4.33 mpg"],
    "4": ["MSE of 18.7 good", "scores 65.8", "R^2 = 0.81", "| 0.0000 |"],
    "5": ["miss is 110 rentals", "miss is 81.", "miss is 64,", "868 predictions"],
    "6": ["gain 0.78 mpg", "= 0.056$$", "deviation, 3.48 mpg", "to 0.536"],
    "c": ["= 23.33$$", "(−5.33, 6)", "(22.67, −10.5)"],
}


@pytest.mark.parametrize("deck_path", find_decks(LECTURES_DIRECTORY), ids=lambda path: path.stem)
def test_deck_values_duration_and_font_sizes(deck_path, monkeypatch):
    font_sizes = set()

    def record_font_sizes(figure, *_):
        font_sizes.update(text.get_fontsize() for text in figure.findobj(Text) if text.get_text())
        return ""

    monkeypatch.setattr(sphinx_extension, "_render_figure", record_font_sizes)
    monkeypatch.setattr(Explorer, "to_html", lambda explorer: record_font_sizes(explorer.figure))
    for key, value in sphinx_extension.SLIDE_RC_PARAMS.items():
        monkeypatch.setitem(STYLE, key, value)
    with plt.rc_context(STYLE):
        markdown = sphinx_extension.render_deck(deck_path)

    smallest_font_pixels = min(font_sizes) / POINTS_PER_INCH * sphinx_extension.PIXELS_PER_INCH
    assert smallest_font_pixels >= MIN_FONT_SIZE_PIXELS
    expected_values = EXPECTED_VALUES[deck_path.name[0]]
    assert [value for value in expected_values if value not in markdown] == []
    lecture_minutes = 75 if "75" in deck_path.name else 50
    final_minute = float(re.findall(r"Minute \S+ to (\S+)\.\*", markdown)[-1])
    assert lecture_minutes - 6 <= final_minute <= lecture_minutes - 2
    assert markdown.count("**Ask**") == markdown.count("**Expect**") >= 10
