"""Importing and exporting."""

from .wiring import Subcommand


def declare(subcommand: Subcommand) -> None:
    pass
