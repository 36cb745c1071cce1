"""Shows the book to this machine alone: as the site, or as notebooks in JupyterLab."""

import errno
import os
import re
import shutil
import sys
import webbrowser
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from .places import BOOK, writable

#: The files of the browser's Python, which never change. A page is checked at each visit.
NAMED_BY_CONTENT = re.compile(r"/python/\w+\.[0-9a-f]{12}\.\w+$")


class QuietHandler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        is_lasting = code < 400 and NAMED_BY_CONTENT.search(self.path)
        self.send_header("Cache-Control", "max-age=31536000, immutable" if is_lasting else "no-cache")

    def log_message(self, *_: object) -> None:
        pass


def listen(site: Path, port: int) -> ThreadingHTTPServer:
    if not 0 <= port < 65536:
        raise ValueError(f"There is no port {port}. Give one from 1024 to 65535.")
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(QuietHandler, directory=str(site)))
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise
        raise ValueError(
            f"Port {port} is busy or barred. Choose another with --port, or 0 for any free one."
        ) from None


def serve(site: Path, port: int, browser: bool) -> None:
    from .build import build

    with listen(site, port) as server:  # before the long build, so that a busy port is reported at once
        build(site, reuse=True)
        address = f"http://localhost:{server.server_port}/"
        print(f"The book is at {address} (Ctrl+C stops it)", flush=True)
        if browser:
            webbrowser.open(address)
        server.serve_forever()


def copy_notebooks(folder: Path) -> Path:
    """Copy the pages that the folder lacks. What is already there is the user's, and stays."""
    folder = writable(folder)
    folder.mkdir(parents=True, exist_ok=True)
    pages = [*BOOK.glob("*.ipynb"), *BOOK.glob("*.md")]
    missing = [page for page in pages if not os.path.lexists(folder / page.name)]
    for page in missing:
        shutil.copyfile(page, folder / page.name)
    print(
        f"Copied {len(missing)} pages to {folder}, and kept {len(pages) - len(missing)} of yours.", flush=True
    )
    return folder


def lab(folder: Path, port: int | None, browser: bool) -> None:
    if port is not None:
        listen(folder, port).server_close()
    options = [f"--ServerApp.root_dir={copy_notebooks(folder)}", "--ip=127.0.0.1"]
    options += ["--LabApp.default_url=/lab/tree/index.ipynb", "--LabApp.news_url=None"]
    options += [f"--port={port}"] * (port is not None) + ["--no-browser"] * (not browser)
    options += ["--allow-root"]  # in a container, the user often is root

    from jupyterlab.labapp import main

    sys.argv[1:] = options
    main()
