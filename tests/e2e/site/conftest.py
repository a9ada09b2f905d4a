"""An offline Chromium page, on which the tests open the built site through file:// URLs."""

import pytest

from tests.support.jupyterlab import open_browser_page


@pytest.fixture(scope="session")
def page_errors():
    """The script errors, failed requests and network requests of the current test."""
    return []


@pytest.fixture(scope="session")
def shared_page(page_errors):
    """One page for all tests, because launching Chromium is slow."""

    def record_network_request(request):
        if not request.url.startswith(("file:", "data:")):
            page_errors.append(request.url)

    with open_browser_page(offline=True) as page:
        page.on("pageerror", lambda error: page_errors.append(error))
        page.on("requestfailed", lambda request: page_errors.append(request.url))
        page.on("request", record_network_request)
        yield page


@pytest.fixture
def page(shared_page, page_errors):
    """A blank 1280 × 720 page. The test fails if the page records an error."""
    shared_page.goto("about:blank")
    page_errors.clear()
    shared_page.set_viewport_size({"width": 1280, "height": 720})
    yield shared_page
    assert page_errors == []
