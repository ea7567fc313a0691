"""What the commands' arguments have in common."""

from collections.abc import Iterable


def wants_help(argv: Iterable[str]) -> bool:
    return not {"-h", "--help"}.isdisjoint(argv)


def out_as_option(argv: Iterable[str]) -> list[str]:
    """`aci run` takes `out=PATH`, so people write it where argparse wants `--out`."""
    return [f"--{word}" if word.startswith("out=") else word for word in argv]
