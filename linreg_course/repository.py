"""A public repository, and the URLs that open its lessons on Binder and Colab."""

import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import quote, unquote

COLAB_BRANCH = "colab-copies"  # the publishing workflow pushes the Colab notebooks to this branch
REPOSITORY_URL_PATTERN = re.compile(
    r"(?:https?://(?:www\.)?|(?:ssh://)?git@)?"
    r"(?P<host>github\.com|gitlab\.com)[/:]"
    r"(?P<name>[\w.-]+(?:/[\w.-]+?)+?)(?:\.git)?"
    r"(?:(?:/-)?/tree/(?P<ref>[^\s?#]+?))?/?"
)


@dataclass(frozen=True)
class Repository:
    """A repository on GitHub or GitLab, at one ref."""

    host: str  # github.com or gitlab.com
    name: str  # OWNER/REPOSITORY; on GitLab it may include subgroups
    ref: str  # a branch, a tag or HEAD

    @classmethod
    def from_url(cls, url: str) -> Self:
        """Parse a repository's web or clone URL, offline. Raise ValueError for any other URL."""
        match = REPOSITORY_URL_PATTERN.fullmatch(url.strip())
        if not match or not _is_repository_name(match["host"], match["name"]):
            raise ValueError(
                f"URL must name a repository on github.com or gitlab.com, got {url!r}. "
                "Write https://github.com/OWNER/REPOSITORY, optionally followed by /tree/BRANCH."
            )
        return cls(match["host"], match["name"], unquote(match["ref"] or "HEAD"))

    def build_binder_url(self, lesson_filename: str) -> str:
        """Return the URL that opens a lesson on Binder."""
        if self.host == "github.com":
            repository_spec = f"gh/{quote(self.name)}"
        else:
            repository_spec = f"gl/{quote(self.name, safe='')}"
        launch_url = f"https://mybinder.org/v2/{repository_spec}/{quote(self.ref, safe='')}"
        return f"{launch_url}?urlpath=lab/tree/notebooks/{quote(lesson_filename)}"

    def build_colab_url(self, lesson_filename: str) -> str | None:
        """Return the URL that opens a lesson on Colab, or None: Colab supports only GitHub."""
        if self.host != "github.com":
            return None
        blob_path = f"{quote(self.name)}/blob/{COLAB_BRANCH}/{quote(lesson_filename)}"
        return f"https://colab.research.google.com/github/{blob_path}"


def _is_repository_name(host: str, name: str) -> bool:
    """Return False if the URL path `name` points inside a repository, such as to a file."""
    if host == "github.com":
        return name.count("/") == 1
    return "/-/" not in name
