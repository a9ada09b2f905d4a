import pytest

from linreg_course.site.builder import build_decks
from linreg_course.slides.sphinx_extension import render_deck


def write_deck(directory, body):
    path = directory / "deck.md"
    path.write_text(f"# Title\n\n{body}\n")
    return path


def test_render_expands_code_values_includes_and_notes(tmp_path):
    (tmp_path / "part.md").write_text("## Part\n\nNotes, 1.5 min: {{ a[1:] }}\n")
    deck_path = tmp_path / "my deck.md"
    deck_path.write_bytes(  # with a byte order mark and CRLF, as a Windows editor saves it
        "\ufeff# Title\r\n\r\n```python\r\na = [-0.001, -2.5, 1e4]\r\n```\r\n"
        "{{ a:,.1f }} $x^{{2}}$\r\n\r\nNotes, 2 min: Hello\r\n\r\n"
        "```{include} part.md\r\n```\r\n".encode()
    )
    markdown = render_deck(deck_path)
    assert markdown.startswith("# Title\n\n```python\na = [-0.001")
    assert "\n0.0, −2.5, 10,000.0 $x^{{2}}$" in markdown
    assert "**Minute 2 to 3.5.** −2.5, 10000" in markdown


@pytest.mark.parametrize(
    ("source", "cause_type"),
    [("{{ undefined }}", NameError), ("```python hide\n1 +\n```", SyntaxError)],
)
def test_python_error_names_deck_exception_and_source(tmp_path, source, cause_type):
    with pytest.raises(ValueError, match=rf"^deck\.md.*{cause_type.__name__}") as raised:
        render_deck(write_deck(tmp_path, source))
    assert type(raised.value.__cause__) is cause_type
    assert str(raised.value).endswith(source)


def test_missing_include_raises_file_not_found(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"^deck\.md.*missing\.md"):
        render_deck(write_deck(tmp_path, "```{include} missing.md\n```"))


@pytest.mark.parametrize("included_name", ["deck.md", "part.md"])
def test_include_cycle_raises_value_error(tmp_path, included_name):
    (tmp_path / "part.md").write_text("```{include} deck.md\n```\n")
    with pytest.raises(ValueError, match=rf"^{included_name}.*deck\.md"):
        render_deck(write_deck(tmp_path, f"```{{include}} {included_name}\n```"))


def test_malformed_notes_raise_value_error(tmp_path):
    notes = "Notes, two min: The answer is 4."
    with pytest.raises(ValueError, match=rf"(?s)^deck\.md.*{notes}"):
        render_deck(write_deck(tmp_path, notes))


@pytest.mark.parametrize("body", ["{{ 1 / 0 }}", "```{include} missing.md\n```"])
def test_deck_error_stops_sphinx_without_traceback(tmp_path, capfd, body):
    deck_path = write_deck(tmp_path, body)
    with pytest.raises((ValueError, FileNotFoundError)) as deck_error:
        render_deck(deck_path)
    with pytest.raises(ValueError, match="Sphinx"):
        build_decks(tmp_path, tmp_path / "build")
    assert capfd.readouterr().err.splitlines() == str(deck_error.value).splitlines()
