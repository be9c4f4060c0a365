"""The `rotlib` command."""

import argparse
import io
import sys
import tempfile
from pathlib import Path

from rotlib.course import files


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="rotlib",
        usage="%(prog)s [FOLDER] [--copy-only | --refresh [NOTEBOOK ...] | --export SITE] [flags]",
        description="Open the course in JupyterLab. FOLDER, which comes first, gets a copy of "
        "whatever it lacks of the course; nothing in it is overwritten. The default is notebooks/ "
        f"in a clone, and ./{files.DEFAULT_FOLDER} otherwise.",
        epilog="Other flags, such as --port=8890 or --no-browser, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument("--folder", type=Path, help="the same as FOLDER")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--copy-only", action="store_true", help="copy, and do not open")
    action.add_argument(
        "--refresh", nargs="*", type=Path, metavar="NOTEBOOK",
        help="run these notebooks, or all chapters, and save their outputs",
    )  # fmt: skip
    action.add_argument("--export", type=Path, metavar="SITE", help="write a static site there")
    parser.add_argument("--live", action="store_true", help="with --export: chapters that run")
    return parser


def _prepare(folder: Path) -> None:
    try:
        added = files.copy_missing(files.original_course(), folder)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ValueError(
            f"cannot write to the folder {folder} ({error.strerror}). "
            "Name one that you can write to: rotlib FOLDER"
        ) from None
    print(
        f"The course is in {folder}" + (f" ({len(added)} files added)" if added else ""), flush=True
    )


def _run(options: argparse.Namespace, flags: list[str]) -> None:
    default = files.original_course() if files.is_checkout() else Path(files.DEFAULT_FOLDER)
    folder = (options.folder or default).expanduser().resolve()
    if options.refresh is not None:
        from rotlib.course.saving import refresh

        for path in options.refresh or files.chapters(folder):
            print(f"{path.name}: {'refreshed' if refresh(path) else 'unchanged'}", flush=True)
    elif options.export:
        from rotlib.course.site import export

        source = folder if options.folder else files.original_course()
        print(f"Open {export(source, options.export, options.live)}")
    else:
        _prepare(folder)
        if not options.copy_only:
            from rotlib.course.server import serve

            serve(folder, flags)


def main(argv: list[str] | None = None) -> None:
    argv = sys.argv[1:] if argv is None else argv
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(
            errors="backslashreplace"
        )  # a path may not fit the console's encoding
    # Only the first word can be the folder: a later one may be the value of a flag of Jupyter's.
    if argv and not argv[0].startswith("-"):
        argv = ["--folder", *argv]
    parser = _parser()
    options, flags = parser.parse_known_args(argv)
    if flags and (options.copy_only or options.export or options.refresh is not None):
        parser.error(f"unrecognised arguments: {' '.join(flags)}")
    try:
        _run(options, flags)
    except (ValueError, OSError) as error:
        sys.exit(f"rotlib: {error}")
