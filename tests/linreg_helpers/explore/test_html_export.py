"""`to_html()`, on a plain page in real Chromium in offline mode."""

import base64
import re

import pytest
from playwright.sync_api import expect

import linreg_helpers as lh
from tests.support.explorer_assertions import EXPLORER_NAMES
from tests.support.figure_assertions import assert_same_image
from tests.support.jupyterlab import open_browser_page

PAGE_HEADER = (
    '<!doctype html><meta name="viewport" content="width=device-width"><body style="margin:0">'
)


@pytest.fixture(scope="module")
def page(chromium):
    with open_browser_page(has_touch=True, offline=True) as page:
        yield page


@pytest.fixture
def load_fragments(page, tmp_path):
    """A function that opens HTML fragments. A script error or a network request fails the test."""
    request_urls, script_errors = [], []

    def load_fragments(*fragments, width=1280):
        page_path = tmp_path / "page.html"
        page_path.write_text(PAGE_HEADER + "".join(fragments), encoding="ascii")
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(page_path.as_uri())
        expect(page.locator("input:disabled")).to_have_count(0)
        return page.locator(".linreg-explorer")

    page.on("request", lambda request: request_urls.append(request.url))
    page.on("pageerror", lambda error: script_errors.append(error))
    yield load_fragments
    assert script_errors == []
    assert [url for url in request_urls if not url.startswith(("file:", "data:"))] == []


@pytest.mark.parametrize("name", EXPLORER_NAMES)
def test_exported_page_matches_notebook_output(cars, load_fragments, page, name):
    X = cars.X[:, :3] if name == "plane" else cars.X_weight
    explorer = getattr(lh.explore, name)(X, cars.y)
    initial_overlay, fragment = explorer.overlay.value, explorer.to_html()
    assert len(fragment) < (1_500_000 if name == "plane" else 500_000)
    assert explorer.overlay.value == initial_overlay
    root = load_fragments(fragment)
    for control in explorer.controls.values():
        label = re.compile(f"^{re.escape(control.description)}")
        if isinstance(control.value, bool):
            root.get_by_role("checkbox", name=label).press("Space")
            control.value = True
            continue
        slider = root.get_by_role("slider", name=label)
        initial_readout = slider.get_attribute("aria-valuetext")
        is_at_maximum = control.value == getattr(control, "max", None)
        for _ in range(3):
            slider.press("ArrowLeft" if is_at_maximum else "ArrowRight")
        readout = slider.get_attribute("aria-valuetext")
        assert readout != initial_readout
        control.value = type(control.value)(readout.replace("−", "-"))
    bundle, metadata = explorer._repr_mimebundle_()
    expect(root.get_by_role("status")).to_have_text(metadata["image/png"]["alt"])
    root.evaluate(f"root => root.style.width = '{metadata['image/png']['width']}px'")
    screenshot = root.locator(".linreg-panels").screenshot()
    assert_same_image(screenshot, base64.b64decode(bundle["image/png"]))
    page.set_viewport_size({"width": 360, "height": 800})
    root.evaluate("root => root.style.width = ''")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_play_and_touch_affect_only_one_of_two_copies(cars, load_fragments, page):
    fragment = lh.explore.steps(cars.X_weight, cars.y, iterations=7).to_html()
    first, second = load_fragments(fragment, fragment, width=390).all()
    initial_screenshot = second.locator(".linreg-panels").screenshot()
    first.get_by_role("button", name="Play").tap()
    expect(first.get_by_role("status")).to_contain_text(re.compile(r"^\D*7\b"))
    expect(first.get_by_role("button", name="Play")).to_be_visible()
    assert second.locator(".linreg-panels").screenshot() == initial_screenshot
    second.get_by_role("slider").tap(position={"x": 3, "y": 20})
    expect(second.get_by_role("status")).to_contain_text(re.compile(r"^\D*0\b"))


def test_alpha_slider_resolves_stability_limit_to_three_digits(cars, load_fragments):
    root = load_fragments(lh.explore.learning_rate(cars.X, cars.y, 0.3).to_html())
    slider, status = root.get_by_role("slider").first, root.get_by_role("status")
    readouts = []
    while "Diverging" not in status.inner_text():
        slider.press("ArrowRight")
        readouts.append(slider.get_attribute("aria-valuetext"))
    assert readouts[-2:] == ["0.357", "0.358"]


def test_labels_are_escaped(cars, load_fragments, page):
    labels = ["</script><b>a", '"><img src=x> &amp;', "$y$ 价"]
    explorer = lh.explore.plane(cars.X[:9, :3], cars.y[:9], labels=labels)
    explorer._grid = {"turn": [35, 90], "tilt": [18]}
    root = load_fragments(explorer.to_html())
    for _ in range(2):
        expect(root.get_by_role("status")).to_contain_text(labels[1])
        assert set(labels[:2]) < set(root.locator("text").all_text_contents())
        expect(page.locator("b, img")).to_have_count(0)
        root.get_by_role("slider").first.press("ArrowRight")
