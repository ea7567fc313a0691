"""`aci report DIR...`: one page over runs, sweeps or a study, and its figures for a paper."""

import argparse
from pathlib import Path

import orjson

from aci_ext.commands.arguments import out_as_option
from aci_ext.errors import InputError
from aci_ext.paths import user_path
from aci_ext.report.comparison import SWEEP_FILE, comparison_document, from_run, from_sweep
from aci_ext.report.document import Document
from aci_ext.report.folder import REPORT, SUMMARY
from aci_ext.report.page import run_document
from aci_ext.report.study import STUDY_FILE, study_document


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="aci report", description=__doc__)
    parser.add_argument("folders", nargs="+", metavar="DIR", help="a run, a sweep or a study")
    parser.add_argument(
        "--out",
        type=Path,
        help="where report.html and figures/ go (also out=DIR); by default DIR itself, "
        "or outputs/comparison for several",
    )
    arguments = parser.parse_args(out_as_option(argv))
    named = [user_path("DIR", name) for name in arguments.folders]
    folders = list({folder.resolve(): folder for folder in named}.values())
    document = _document(folders)
    usual = folders[0] if len(folders) == 1 else "outputs/comparison"
    out = user_path("out", arguments.out or usual)
    try:
        document.export_figures(out / "figures")
        out.mkdir(parents=True, exist_ok=True)
        page = document.write(out / REPORT)
    except OSError as error:
        raise InputError(f"out: cannot write to {out}: {error.strerror}.") from error
    print(f"Report: {page}\nFigures, as SVG and PDF with their CSV: {out / 'figures'}")
    return 0


def _document(folders: list[Path]) -> Document:
    runs, failed = [], []
    for folder in folders:
        try:
            if (folder / STUDY_FILE).is_file():
                if len(folders) > 1:
                    raise InputError(f"{folder} is a study, which is reported by itself.")
                return study_document(orjson.loads((folder / STUDY_FILE).read_bytes()))
            if (folder / SWEEP_FILE).is_file():
                finished, broken = from_sweep(folder)
                runs += finished
                failed += broken
            elif not (folder / SUMMARY).is_file():
                raise InputError(
                    f"{folder} is not the folder of a finished run, sweep or study: it has no "
                    f"{SUMMARY}, {SWEEP_FILE} or {STUDY_FILE}."
                )
            elif len(folders) == 1:
                return run_document(folder)
            else:
                runs.append(from_run(folder))
        except (KeyError, TypeError, ValueError, OSError) as error:
            raise InputError(f"The results in {folder} are damaged: {error!r}.") from error
    return comparison_document(runs, failed)
