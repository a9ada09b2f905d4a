"""Repository URLs, through `linreg-course links`."""

import pytest

from linreg_course.cli import main
from linreg_course.repository import Repository
from linreg_helpers._internal.paths import LESSON_PATHS


@pytest.mark.parametrize(
    ("url", "binder_spec"),
    [
        ("https://github.com/owner/repo", "gh/owner/repo/HEAD"),
        ("https://github.com/owner/my.repo.git/", "gh/owner/my.repo/HEAD"),
        ("git@github.com:owner/repo.git", "gh/owner/repo/HEAD"),
        ("https://github.com/owner/repo/tree/fall/2027", "gh/owner/repo/fall%2F2027"),
        ("https://gitlab.com/group/sub/repo/-/tree/main", "gl/group%2Fsub%2Frepo/main"),
    ],
)
def test_links_prints_binder_url_of_each_lesson(capsys, url, binder_spec):
    assert main(["links", url]) == 0
    prefix = f"https://mybinder.org/v2/{binder_spec}?urlpath=lab/tree/notebooks/"
    assert capsys.readouterr().out.splitlines() == [prefix + path.name for path in LESSON_PATHS]


@pytest.mark.parametrize(
    "url",
    [
        "repo",
        "https://github.com/owner",
        "https://github.com/o/r/blob/main/x",
        "https://gitlab.com/o/r/-/blob/main/x",
        "https://example.org/o/r",
    ],
)
def test_unsupported_url_is_rejected(capsys, url):
    with pytest.raises(ValueError) as raised:
        Repository.from_url(url)
    message = str(raised.value)
    assert all(value in message for value in (repr(url), "github.com", "gitlab.com"))
    assert main(["links", url]) == 1
    assert capsys.readouterr() == ("", f"linreg-course: {message}\n")
