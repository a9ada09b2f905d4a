"""Check the relative links in Markdown files and notebooks, including their #anchors."""

import itertools
import re
from collections import Counter
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from tests.support.notebooks import read_sources

# With HTML off, the parser also finds the links inside <details> elements.
MARKDOWN_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table")


def parse_markdown(path):
    """Return the block tokens of a Markdown file, or of a notebook's Markdown cells."""
    is_notebook = path.suffix == ".ipynb"
    sources = read_sources(path, "markdown") if is_notebook else [path.read_text("utf-8")]
    return [token for source in sources for token in MARKDOWN_PARSER.parse(source)]


def list_links(path):
    """Return the URL of every link and image in the document at `path`."""
    inline_tokens = [child for token in parse_markdown(path) for child in token.children or []]
    url_attributes = {"link_open": "href", "image": "src"}
    return [
        token.attrs[url_attributes[token.type]]
        for token in inline_tokens
        if token.type in url_attributes
    ]


def list_headings(path):
    """Return the text of every heading in the document at `path`, without inline markup."""
    return [
        "".join(child.content for child in token.children)
        for previous, token in itertools.pairwise(parse_markdown(path))
        if previous.type == "heading_open"
    ]


def list_anchors(path):
    """Return the headings' anchors: JupyterLab's for a notebook, GitHub's for a Markdown file."""
    if path.suffix == ".ipynb":
        return [heading.replace(" ", "-") for heading in list_headings(path)]
    anchors, slug_counts = [], Counter()
    for heading in list_headings(path):
        slug = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        anchors.append(f"{slug}-{slug_counts[slug]}" if slug_counts[slug] else slug)
        slug_counts[slug] += 1
    return anchors


def find_broken_links(path):
    """Return the relative links in the document at `path` whose file or anchor does not exist."""
    broken_links = []
    for link in list_links(path):
        url = urlsplit(link)
        if url.scheme:
            continue
        target = path.parent / unquote(url.path) if url.path else path
        anchor = unquote(url.fragment)
        if not target.exists() or (anchor and anchor not in list_anchors(target)):
            broken_links.append(link)
    return broken_links
