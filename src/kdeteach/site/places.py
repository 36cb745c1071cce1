"""Where the book's files are, and where we may write."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the book inside the package; a checkout keeps it at the top.
BOOK = PACKAGE / "book" if (PACKAGE / "book").is_dir() else PACKAGE.parents[1] / "book"


def cache() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("kdeteach", ensure_exists=True)


def writable(folder: Path) -> Path:
    """The folder's full path, if it is a place for the user's files."""
    folder = folder.expanduser().resolve()
    if folder.is_relative_to(PACKAGE):
        raise ValueError(f"{folder} is inside the installed package. Choose a folder of your own.")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Give the name of a folder.")
    return folder
