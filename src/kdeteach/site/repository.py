"""Which repository and branch the Binder buttons open."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

SETTING = "KDETEACH_REPOSITORY"
PROVIDERS = {"github.com": "gh", "gitlab.com": "gl"}


class Repository(NamedTuple):
    host: str
    path: str
    branch: str

    @classmethod
    def parse(cls, setting: str) -> Repository:
        match = re.fullmatch(r"https://([\w.-]+)/([\w./-]+?)(?:\.git)?/?@(\S+)", setting)
        if not match:
            raise ValueError(
                f"Cannot read {setting!r}. Set {SETTING} like https://github.com/OWNER/NAME@BRANCH."
            )
        return cls(*match.groups())

    def __str__(self) -> str:
        return f"https://{self.host}/{self.path}@{self.branch}"

    def binder(self, notebook: str) -> str:
        provider = PROVIDERS.get(self.host, "git")
        whole = self.path if provider == "gl" else f"https://{self.host}/{self.path}"
        name = self.path if provider == "gh" else quote(whole, safe="")
        branch = quote(self.branch, safe="")
        return f"https://mybinder.org/v2/{provider}/{name}/{branch}?urlpath=lab/tree/{quote(notebook)}"


def find(book: Path) -> Repository | None:
    """The setting, or else the repository that this very book is checked out from."""
    if SETTING in os.environ:
        return Repository.parse(os.environ[SETTING]) if os.environ[SETTING] else None

    def git(*words: str) -> str:
        return subprocess.run(["git", "-C", book, *words], capture_output=True, text=True).stdout.strip()

    # An installed copy may lie inside some other project's checkout, or be built by that project's CI.
    if not shutil.which("git") or git("rev-parse", "--show-prefix") != "book/":
        return None
    workspace, env = os.environ.get("GITHUB_WORKSPACE"), os.environ
    if workspace and Path(workspace).resolve() == book.resolve().parent and not env.get("GITHUB_HEAD_REF"):
        return Repository("github.com", env["GITHUB_REPOSITORY"], env["GITHUB_REF_NAME"])
    origin = re.search(
        r"^(?:\w+://)?(?:[^/@]+@)?(github\.com|gitlab\.com)(?::\d+)?[:/](.+?)(?:\.git)?/?$",
        git("remote", "get-url", "origin"),
    )
    # A branch that was never pushed is of no use to Binder.
    pushed = [git("rev-parse", "--abbrev-ref", name) for name in ("@{upstream}", "origin/HEAD")]
    branches = [
        name.removeprefix("origin/")
        for name in pushed
        if name.startswith("origin/") and name != "origin/HEAD"
    ]
    branch = branches[0] if branches else git("branch", "--show-current")
    return Repository(origin[1], origin[2], branch) if origin and branch else None
