"""The `stationmaster` command. Each subcommand imports what it needs, so that `check` never loads Django."""

import argparse
import io
import os
import sys


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="stationmaster", description="Station Master, the railroad operations game.")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="run the site")
    serve.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets in others on your network (default: %(default)s)"
    )
    serve.add_argument("--port", type=_port, default=8000, help="default: %(default)s")
    commands.add_parser("worker", help="run bots for a site that uses Redis")
    check = commands.add_parser("check", help="replay saves and say how they stand")
    check.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    check.add_argument("files", nargs="+", metavar="FILE")
    commands.add_parser("manage", help="run one of Django's commands, such as createsuperuser")
    return parser


def manage(arguments: list[str]) -> None:
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stationmaster.settings")
    execute_from_command_line(["stationmaster manage", *arguments])


def main() -> int:
    if sys.argv[1:2] == ["manage"]:
        manage(sys.argv[2:])
        return 0
    args = _parser().parse_args()
    if args.command == "check":
        from .check import check_files

        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        return check_files(args.files, args.json)

    from . import serve

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stationmaster.settings")
    return serve.serve(args.host, args.port) if args.command == "serve" else serve.work()
