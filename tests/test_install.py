import os
import shutil
import subprocess
import sys
import zipfile

from tests.support import ROOT

# Stands in for Python, so that the set-up's logic is tested without a download.
FAKE_PYTHON = f"""#!/usr/bin/env bash
case "$1 $2 $3" in
  "-m venv "*) mkdir -p "$4/bin"; cp "$0" "$4/bin/python" ;;
  "-m pip install") echo install >>"$LOG"; sleep 0.2; [[ -z "$BROKEN" ]] || exit 1
     printf '#!/bin/sh\\necho "$PWD: $1"' >.venv/bin/aci; chmod +x .venv/bin/aci ;;
  "-m pip "*) ;;
  *) exec "{sys.executable}" "$@" ;;
esac
"""


def checkout(target, *names):
    target.mkdir()
    for name in names:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, target / name, ignore=shutil.ignore_patterns("*.pyc"))
        else:
            shutil.copy(ROOT / name, target)
    return target


def test_a_wheel_holds_the_configs_and_scenes_and_runs_outside_the_checkout(tmp_path):
    parts = ("aci_ext", "configs", "sim_scenes", "pyproject.toml", "setup.py", "README.md")
    source, site = checkout(tmp_path / "source", *parts), tmp_path / "site"
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    for name in ("aci_ext", "configs", "sim_scenes"):
        installed = site / "aci_ext" / name.removeprefix("aci_ext")
        files = [path for path in (source / name).rglob("*") if path.is_file()]
        lost = [p for p in files if not (installed / p.relative_to(source / name)).exists()]
        assert [path for path in lost if path.suffix != ".pyc"] == []
    shutil.rmtree(source)

    script = (
        "import sys, aci_ext.cli, aci_ext.resources as r; print(r.CONFIGS, r.SCENES);"
        "runs = ['scenario=sorting'], ['scenario=locks', 'sim=abstract'];"
        "sys.exit(any(aci_ext.cli.main(['run', *keys, 'episodes=1']) for keys in runs))"
    )
    environment = os.environ | {"PYTHONPATH": str(site)}
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert f"{site}/aci_ext/configs {site}/aci_ext/sim_scenes" in done.stdout
    assert len(list(tmp_path.glob("outputs/*/report.html"))) == 2


def test_the_script_sets_up_once_from_anywhere_and_again_when_it_must(tmp_path):
    root = checkout(tmp_path / "my checkout", "scripts", "pyproject.toml")
    (root / "constraints.txt").write_text("one")
    python, log = tmp_path / "python", tmp_path / "log"
    python.write_text(FAKE_PYTHON)
    python.chmod(0o755)

    def start(*arguments, **more):
        environment = os.environ | {"ACI_PYTHON": str(python), "LOG": str(log)} | more
        command = [root / "scripts/aci", "two words", *arguments]
        return subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE)

    def result(process):
        return process.communicate()[0].decode(), process.returncode

    worked = (f"{tmp_path}: two words\n", 0)
    assert result(start(BROKEN="yes")) == ("", 1)
    assert [result(process) for process in (start(), start())] == [worked, worked]
    assert result(start()) == worked
    assert log.read_text().count("install") == 2
    (root / "constraints.txt").write_text("two")
    assert result(start()) == worked
    assert log.read_text().count("install") == 3
    for _ in range(2):
        assert result(start("outputs.dataset=true")) == worked
    assert log.read_text().count("install") == 4
