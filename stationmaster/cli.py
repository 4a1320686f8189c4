"""The `stationmaster` command. Each subcommand imports what it needs, so that `check` never loads Django."""

import argparse
import io
import os
import sys
from collections.abc import Callable


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) <= len(str(most)) and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most:,}")
        return int(text)

    return read


def _add_lab_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--bot", default="quick", help="random, quick (the default) or strong; or one for each player, with commas")
    add("--players", type=_whole(1, 4), default=1, metavar="N", help="default: %(default)s")
    add("--type", help="the game type: wayFreight, shortLine, solitaire, coop, competitive or cutthroat")
    add("--settings", default="{}", metavar="JSON", help="as in a save, such as '{\"days\": 3}'")
    add("--games", type=_whole(1, 10**6), default=100, metavar="N", help="default: %(default)s")
    add("--first-seed", type=_whole(0, 10**30), default=1, metavar="S", help="default: %(default)s")
    add("--jobs", type=_whole(1, 256), metavar="N", help="processes to use (default: one for each core)")
    add("--json", action="store_true", help="print the figures as JSON")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="stationmaster", description="Station Master, the railroad operations game.")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="run the site")
    serve.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets in others on your network (default: %(default)s)"
    )
    serve.add_argument("--port", type=_port, default=8000, help="default: %(default)s")
    commands.add_parser("worker", help="run bots and other tasks for a site that uses Redis")
    check = commands.add_parser("check", help="replay saves and say how they stand")
    check.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    check.add_argument("files", nargs="+", metavar="FILE")
    simulate = commands.add_parser("simulate", help="have bots play many games, and report on them")
    _add_lab_options(simulate)
    simulate.add_argument("--saves", metavar="DIR", help="write each game's save here")
    simulate.add_argument("--tricks", action="store_true", help="also play the same seeds with four cheap tricks")
    simulate.add_argument("--html", metavar="FILE", help="write the report here too, with charts")
    compare = commands.add_parser("compare", help="play two bots, or two sets of settings, on the same seeds")
    _add_lab_options(compare)
    compare.add_argument("--against", metavar="BOT", help="the second bot (default: the same as the first)")
    compare.add_argument("--against-settings", metavar="JSON", help="the second settings (default: the same)")
    compare.add_argument("--same-table", action="store_true", help="seat the first bot against the second in one game")
    export = commands.add_parser("export-html", help="turn a save into one HTML file that plays offline")
    export.add_argument("save", metavar="SAVE")
    export.add_argument("-o", "--output", metavar="FILE", help="default: beside the save, ending in .html")
    export.add_argument("--title", help="default: the save's file name")
    for name, does in (("backup", "copy the whole site to one file"), ("restore", "fill an empty site from a backup")):
        commands.add_parser(name, help=does).add_argument("file", metavar="FILE")
    commands.add_parser("verify", help="replay every stored game, and name any that fails")
    commands.add_parser("manage", help="run one of Django's commands, such as createsuperuser")
    return parser


def manage(arguments: list[str]) -> None:
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stationmaster.settings")
    if arguments[:1] == ["createsuperuser"]:
        # The first admin may be made before the site has ever run.
        execute_from_command_line(["stationmaster manage", "migrate", "--verbosity=0"])
    execute_from_command_line(["stationmaster manage", *arguments])


def _run_on_site(args: argparse.Namespace) -> int:
    from django.core.exceptions import ImproperlyConfigured
    from django.db import OperationalError

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stationmaster.settings")
    try:
        if args.command in ("serve", "worker"):
            from stationmaster.site.operations import serve

            return serve.serve(args.host, args.port) if args.command == "serve" else serve.work()
        manage([args.command, *(["--", args.file] if "file" in args else [])])
    except OperationalError as error:
        print(f"The database can't be used: {error}. Check DATABASE_URL and STATIONMASTER_DATA.", file=sys.stderr)
        return 1
    except ImproperlyConfigured as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def main() -> int:
    if sys.argv[1:2] == ["manage"]:
        manage(sys.argv[2:])
        return 0
    args = _parser().parse_args()
    if args.command == "check":
        from stationmaster.lab.check import check_files

        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        return check_files(args.files, args.json)
    if args.command in ("simulate", "compare"):
        from .lab.commands import run

        return run(args)
    if args.command == "export-html":
        from replays.viewer.export import command

        return command(args.save, args.output, args.title)
    return _run_on_site(args)
