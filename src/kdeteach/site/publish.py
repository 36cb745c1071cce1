"""Copies a built site into the user's folder. It only ever replaces or removes files that it wrote."""

import json
import shutil
from pathlib import Path
from typing import Any

from .places import writable

RECORD = ".kdeteach-site.json"


def record(out: Path) -> dict[str, Any]:
    """What the last build wrote into the folder: its `files`, and the `fingerprint` of its sources."""
    if not (out / RECORD).is_file():
        return {"files": [], "fingerprint": None}
    return dict(json.loads((out / RECORD).read_text("utf-8")))


def claim(out: Path) -> Path:
    """The folder's full path, if it is new, empty or the site of an earlier build."""
    out = writable(out)
    if out.exists() and any(out.iterdir()) and not (out / RECORD).is_file():
        raise ValueError(f"{out} holds files that kdeteach did not write. Give a new or empty folder.")
    return out


def publish(site: Path, out: Path, fingerprint: str) -> None:
    out = claim(out)
    old = set(record(out)["files"])
    new = {file.relative_to(site).as_posix() for file in site.rglob("*") if file.is_file()}
    if taken := sorted(name for name in new - old if (out / name).exists()):
        raise ValueError(f"The site would overwrite your file {out / taken[0]}. Move it, then build again.")

    def write_record(files: set[str], fingerprint: str | None) -> None:
        (out / RECORD).write_text(json.dumps({"fingerprint": fingerprint, "files": sorted(files)}), "utf-8")

    out.mkdir(parents=True, exist_ok=True)
    write_record(old | new, None)  # first, so that an interrupted copy can be run again
    shutil.copytree(site, out, dirs_exist_ok=True)
    for name in old - new:
        if (out / name).resolve().is_relative_to(out):
            (out / name).unlink(missing_ok=True)
    write_record(new, fingerprint)
