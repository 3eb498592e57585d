"""What the training commands share: settings from the command line, and errors as one line."""

import argparse
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from training.corpus import TrainingError
from training.settings import PRESETS, Settings


def parser_for(description: str | None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)


def parser_with_settings(description: str | None) -> argparse.ArgumentParser:
    parser = parser_for(description)
    parser.add_argument("--preset", choices=PRESETS, default="networks")
    parser.add_argument("--set", nargs="+", default=[], metavar="NAME=VALUE", help="see training/settings.py")
    return parser


def settings_from(arguments: argparse.Namespace) -> Settings:
    settings = PRESETS[arguments.preset]
    changes: dict[str, Any] = {}
    for assignment in arguments.set:
        name, _, value = assignment.partition("=")
        try:
            kind = Settings.__annotations__[name]
            choices = {"true": True, "false": False} if kind is bool else {v: v for v in getattr(kind, "__args__", ())}
            changes[name] = choices[value] if choices else kind(value)
        except (KeyError, ValueError):
            raise TrainingError(f"cannot set {assignment}: training/settings.py has the names and types") from None
    return replace(settings, **changes)


def command(main: Callable[[], None]) -> None:
    try:
        main()
    except (TrainingError, FileNotFoundError) as error:
        sys.exit(str(error))
