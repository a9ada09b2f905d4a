"""The lecture decks, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from linreg_course.site.page_sources import find_decks
from linreg_helpers._internal.paths import LECTURES_DIRECTORY

DECK_NAMES = [path.stem for path in find_decks(LECTURES_DIRECTORY)]
MAX_WORDS_PER_SLIDE = 27
MIN_SLIDES_PER_DECK = 19
WORD_PATTERN = r"[A-Za-z][\w’'-]*"
RAW_MARKUP_PATTERN = r"[\\$`|]{2}|\\\w+|\$|\{\{|\*\*"  # unrendered LaTeX, Markdown or {{ value }}

# Lists the current slide's clipped elements, small text and downscaled figures.
# Sizes are normalized to a 1280 × 720 viewport.
FIND_LAYOUT_ERRORS_SCRIPT = """() => {
    const viewportScale = innerWidth / 1280
    const isVisible = element => element.checkVisibility() && !element.closest('mjx-assistive-mml')
    const hasOwnText = element => element.matches('mjx-c') || [...element.childNodes].some(
        child => child.nodeType === Node.TEXT_NODE && child.data.trim())
    const getFigureWidthInInches = element => {
        if (element.matches('img')) return element.naturalWidth / 240
        if (element.matches('svg')) return element.viewBox.baseVal.width / 180
        return 0
    }

    const errors = []
    const elements = [...Reveal.getCurrentSlide().querySelectorAll(':not(svg *)')]
    for (const element of elements.filter(isVisible)) {
        const box = element.getBoundingClientRect()
        const excerpt = element.outerHTML.slice(0, 60)
        const isClipped = box.left < 0 || box.top < 0 || box.right > innerWidth
            || box.bottom > innerHeight - 8 * viewportScale
        if (isClipped && !element.closest('mjx-math')) errors.push(`clipped: ${excerpt}`)

        const cssFontSize = parseFloat(getComputedStyle(element).fontSize)
        const fontSize = cssFontSize * Reveal.getScale() / viewportScale
        if (hasOwnText(element) && fontSize < 23.99) errors.push(`${fontSize} px: ${excerpt}`)

        // The text inside a figure is large enough at 120 pixels per inch.
        const minWidth = 119 * getFigureWidthInInches(element)
        if (box.width / viewportScale < minWidth) errors.push(`downscaled: ${excerpt}`)
    }
    return errors
}"""
GET_SLIDE_CONTENT_SCRIPT = """() => {
    const slide = Reveal.getCurrentSlide()
    const prose = slide.cloneNode(true)
    for (const element of prose.querySelectorAll('aside, pre, mjx-container, .linreg-explorer')) {
        element.remove()
    }
    return {
        prose: prose.textContent,
        notes: slide.querySelector('aside.notes')?.textContent ?? '',
        hiddenFragmentCount: slide.querySelectorAll('.fragment:not(.visible)').length,
        answerCount: slide.querySelectorAll('blockquote').length,
    }
}"""


@pytest.fixture
def open_deck(page, site_directory):
    """A function that loads a deck in `page`, and waits for reveal.js and MathJax."""

    def open_deck(deck_name, url_suffix=""):
        page.goto((site_directory / f"lectures/{deck_name}.html").as_uri() + url_suffix)
        page.wait_for_function("Reveal.isReady()")
        page.evaluate("MathJax.startup.promise")

    return open_deck


def get_slide_index(page):
    return page.evaluate("Reveal.getSlidePastCount()")


def find_text_errors(slide):
    """Return the slide's unrendered markup, and its word count if that exceeds the limit."""
    errors = re.findall(RAW_MARKUP_PATTERN, slide["prose"] + slide["notes"])
    word_count = len(re.findall(WORD_PATTERN, slide["prose"]))
    if word_count > MAX_WORDS_PER_SLIDE:
        errors.append(f"{word_count} words")
    return errors


def find_layout_errors(page):
    """Check the current slide as it opens, and with each slider at its minimum and maximum."""
    errors = page.evaluate(FIND_LAYOUT_ERRORS_SCRIPT)
    for slider in page.locator("section.present:not(.stack) input[type=range]").all():
        for key in ("Home", "End"):  # the status text may get longer
            slider.press(key)
            errors += page.evaluate(FIND_LAYOUT_ERRORS_SCRIPT)
    return errors


@pytest.mark.parametrize(("width", "next_key"), [(1280, "Space"), (1920, "PageDown")])
@pytest.mark.parametrize("deck_name", DECK_NAMES)
def test_every_slide_is_reachable_and_legible(page, open_deck, deck_name, width, next_key):
    page.set_viewport_size({"width": width, "height": width * 9 // 16})
    open_deck(deck_name)
    slide_count = page.evaluate("Reveal.getTotalSlides()")
    assert slide_count >= MIN_SLIDES_PER_DECK

    errors_by_slide_number = {}
    for slide_index in range(slide_count):
        assert get_slide_index(page) == slide_index
        slide = page.evaluate(GET_SLIDE_CONTENT_SCRIPT)
        assert slide["hiddenFragmentCount"] == slide["answerCount"], slide_index + 1
        assert re.match(r"\s*Minute [\d.]+ to", slide["notes"]), slide_index + 1
        if errors := find_text_errors(slide) + find_layout_errors(page):
            errors_by_slide_number[slide_index + 1] = errors
        for _ in range(slide["answerCount"] + 1):
            page.keyboard.press(next_key)
    assert errors_by_slide_number == {}
    expect(page.locator("mjx-merror")).to_have_count(0)


@pytest.mark.parametrize("next_key", ["PageDown", "ArrowRight", "Space"])
@pytest.mark.parametrize("control", ["slider", "play button", "checkbox"])
def test_navigation_key_works_after_mouse_input(page, open_deck, next_key, control):
    open_deck(DECK_NAMES[0])
    page.keyboard.press(next_key)
    explorer = page.locator("section.present .linreg-explorer")
    status = explorer.get_by_role("status")
    expect(status).to_contain_text("Converging slowly")
    if control == "slider":
        box = explorer.get_by_role("slider").first.bounding_box()
        page.mouse.move(box["x"] + 20, box["y"] + box["height"] / 2)
        page.mouse.down()
        # Release the button outside the slider.
        page.mouse.move(box["x"] + box["width"] + 30, box["y"] - 60, steps=5)
        page.mouse.up()
        expect(status).to_contain_text("Diverging")
    elif control == "play button":
        explorer.get_by_role("button", name="Play").click()
        expect(status).to_contain_text("Zigzagging", timeout=30_000)
    else:
        explorer.get_by_text("show the limit").click()
        expect(status).to_contain_text("The limit is")
    page.wait_for_timeout(100)  # deck.js releases the focus in a timer
    assert get_slide_index(page) == 1
    page.keyboard.press(next_key)
    assert get_slide_index(page) == 2


def test_focused_control_receives_its_keys(page, open_deck):
    open_deck(DECK_NAMES[0], "#/1")
    slide = page.locator("section.present")
    for key in ("Tab", "Space"):
        page.keyboard.press(key)
    expect(slide.get_by_role("button", name="Pause")).to_be_visible()
    for key in ("Tab", "End", "ArrowLeft"):
        page.keyboard.press(key)
    expect(slide.get_by_role("status")).to_contain_text("Diverging")
    assert get_slide_index(page) == 1


def test_speaker_view_follows_current_slide(page, open_deck):
    open_deck(DECK_NAMES[0])
    with page.expect_popup() as popup_event:
        page.keyboard.press("s")
    speaker_view = popup_event.value
    notes = speaker_view.locator(".speaker-controls-notes")
    expect(notes).to_contain_text("Minute 0 to 1.", timeout=30_000)
    page.keyboard.press("Space")
    expect(notes).to_contain_text("Expect", timeout=30_000)
    speaker_view.close()


@pytest.mark.parametrize("deck_name", DECK_NAMES)
def test_pdf_has_one_page_per_slide(page, open_deck, deck_name):
    open_deck(deck_name)
    slide_count = page.evaluate("Reveal.getTotalSlides()")
    open_deck(deck_name, "?print-pdf")
    page.locator(".pdf-page").first.wait_for()
    pdf_bytes = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf_bytes)) == slide_count
