"""The `kdeteach` command."""

import argparse
import json
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from .report import check_column
from .tables import FILE_LIMIT, read_bytes, read_columns

BOOK_EXTRA = ["jupyter_book", "jupyterlab", "latex2mathml", "ziamath", "brotli", "platformdirs"]


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def parser() -> Parser:
    top = Parser(prog="kdeteach", description="Kernel density estimation, from six dots to Seaborn.")
    commands = top.add_subparsers(dest="command", required=True)

    serve = commands.add_parser("serve", help="read the book in your browser")
    serve.add_argument("--port", type=int, default=8000, help="default 8000; 0 takes any free port")
    serve.add_argument(
        "--site", type=Path, metavar="FOLDER", help="where to keep the site (default: your cache)"
    )
    build = commands.add_parser("build", help="write the book as a static site")
    build.add_argument("out", type=Path, metavar="OUT", help="a new or empty folder, or an earlier build")
    lab = commands.add_parser("lab", help="copy the notebooks to a folder, and open them in JupyterLab")
    lab.add_argument("folder", type=Path, nargs="?", default=Path("kdeteach-notebooks"), metavar="FOLDER")
    lab.add_argument("--port", type=int)
    for command in (serve, lab):
        command.add_argument(
            "--no-browser", dest="browser", action="store_false", help="only print the address"
        )

    check = commands.add_parser("check", help="say where the default KDE of your column misleads")
    check.add_argument("file", metavar="FILE", help="CSV, TSV, text or .xlsx; - reads standard input")
    check.add_argument("--column", help="the column's header, in any letter case")
    check.add_argument("--min", type=float, help="the lowest value that is possible")
    check.add_argument("--max", type=float, help="the highest value that is possible")
    check.add_argument(
        "--decimal", choices=[".", ","], metavar="MARK", help=". or , where the file cannot tell"
    )
    check.add_argument("--html", type=Path, metavar="OUT", help="also write the live report to this file")
    check.add_argument("--json", action="store_true", help="print the report as JSON")
    return top


def run_check(args: argparse.Namespace) -> None:
    if args.file == "-":
        columns = read_bytes(sys.stdin.buffer.read(FILE_LIMIT + 1), decimal=args.decimal)
    else:
        if args.html and args.html.exists() and args.html.samefile(args.file):
            raise ValueError("--html names the data file itself. Give the report a name of its own.")
        columns = read_columns(args.file, decimal=args.decimal)
    file = None if args.file == "-" else args.file
    report = check_column(columns, args.column, (args.min, args.max), file, args.decimal)
    if args.html:
        report.save(args.html)
    print(json.dumps(report.as_dict(), indent=2) if args.json else report)


def run_book(args: argparse.Namespace) -> None:
    if not all(map(find_spec, BOOK_EXTRA)):
        raise ValueError('This needs the [book] extra. Install kdeteach again with it: pip install ".[book]"')
    from .site import build, places, serve

    if args.command == "build":
        print(f"The site is in {build.build(args.out)}")
    elif args.command == "serve":
        serve.serve(args.site or places.cache() / "site", args.port, args.browser)
    else:
        serve.lab(args.folder, args.port, args.browser)


def main(words: Sequence[str] | None = None) -> int:
    args = parser().parse_args(words)
    try:
        (run_check if args.command == "check" else run_book)(args)
    except (ValueError, OSError) as error:
        cause = (
            f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else error
        )
        print("kdeteach:", *str(cause).split(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
