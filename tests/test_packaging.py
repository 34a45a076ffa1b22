"""The wheel is the product: it must be whole, and serve with no checkout in sight."""

import http.client
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import time
import tomllib
import venv
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.installed import installed as installed_program
from tests.services import HOST, free_port

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = {
    "fivehundred": "engine",
    "fivehundred_server": "server",
    "fivehundred_client": "clients/python",
    "fivehundred_cli": "clients/cli",
    "fivehundred_migrations": "migrations",
    "fivehundred_words": "words",
}
CLEAN_ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("FIVEHUNDRED_", "PYTHONPATH"))
}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    directory = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", directory]
    subprocess.run(build, cwd=ROOT, check=True)
    [built] = directory.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def shipped(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name for name in archive.namelist() if ".dist-info/" not in name}


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """A new environment that holds the wheel and borrows its dependencies from this one."""
    prefix = tmp_path_factory.mktemp("installed")
    venv.create(prefix, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", prefix / "bin/python"]
    subprocess.run([*pip, "install", "--no-deps", "--no-index", wheel], env=CLEAN_ENVIRONMENT, check=True)
    # Python reads no .pth file in a directory that a .pth file added, so the editable install stays out.
    [site_packages] = prefix.glob("lib/python*/site-packages")
    (site_packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return prefix


def test_the_wheel_adds_only_our_packages(shipped):
    assert {name.split("/")[0] for name in shipped} == set(PACKAGES)


@pytest.mark.parametrize("package", PACKAGES)
def test_the_wheel_holds_every_file_of_a_package(shipped, package):
    parent = ROOT / PACKAGES[package]
    sources = {
        path.relative_to(parent).as_posix()
        for path in (parent / package).rglob("[!.]*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    if package == "fivehundred_words":
        sources |= {f"{package}/{path.relative_to(ROOT).as_posix()}" for path in ROOT.glob("locales/*/*")}
    assert {name for name in shipped if name.startswith(f"{package}/")} == sources


def test_the_wheel_holds_the_migrations(shipped):
    assert "fivehundred_migrations/env.py" in shipped
    revisions = {name for name in shipped if name.startswith("fivehundred_migrations/versions/")}
    assert revisions - {"fivehundred_migrations/versions/__init__.py"}


@pytest.mark.parametrize("node", [True, False], ids=["with node", "without node"])
def test_a_wheel_from_a_clean_checkout_has_the_page_if_there_is_node(tmp_path, node):
    if node:
        installed_program("npm")
    listed = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in filter(None, subprocess.check_output(listed, cwd=ROOT, text=True).split("\0")):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
    subprocess.run(build, cwd=tmp_path, check=True, env=CLEAN_ENVIRONMENT | ({} if node else {"PATH": ""}))
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as archive:
        assert ("fivehundred_server/page/index.html" in archive.namelist()) == node


def test_the_installed_wheel_serves_outside_the_checkout(installed, tmp_path):
    elsewhere = {"cwd": tmp_path, "env": CLEAN_ENVIRONMENT}
    where = f"for name in {list(PACKAGES)}: print(__import__(name).__file__)"
    origins = subprocess.check_output([installed / "bin/python", "-c", where], text=True, **elsewhere)
    assert [Path(line).is_relative_to(installed) for line in origins.splitlines()] == [True] * len(PACKAGES)

    port = free_port()
    serve = [installed / "bin/fivehundred", "serve", "--port", str(port), "--data-dir", tmp_path / "data"]
    serve.append("--no-compile-ahead")
    with subprocess.Popen(serve, **elsewhere) as server:
        try:
            status, body = first_guest(server, port)
        finally:
            server.kill()
    assert status == 201, body
    assert json.loads(body)["user"]["name"] == "Ada"


def first_guest(server, port):
    while server.poll() is None:
        try:
            with closing(http.client.HTTPConnection(HOST, port, timeout=30)) as connection:
                headers = {"Content-Type": "application/json"}
                connection.request("POST", "/api/guests", json.dumps({"name": "Ada"}), headers)
                response = connection.getresponse()
                return response.status, response.read()
        except ConnectionRefusedError:
            time.sleep(0.05)
    pytest.fail(f"fivehundred serve exited with {server.returncode} before it answered")


@pytest.mark.parametrize(
    ("system", "machine"), [("linux", "x86_64"), ("darwin", "x86_64"), ("win32", "AMD64")]
)
def test_the_lock_pins_every_dependency_within_its_range(system, machine):
    def applying(lines):
        there = {"sys_platform": system, "platform_machine": machine}
        return [each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(there)]

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = applying(line for line in lines if not line.startswith("#"))
    for wanted in applying(project["dependencies"] + project["optional-dependencies"]["dev"]):
        name = canonicalize_name(wanted.name)
        versions = [clause.version for pin in pins if pin.name == name for clause in pin.specifier]
        fits = versions and all(version in wanted.specifier for version in versions)
        assert fits, f"constraints.txt does not pin {wanted}; docs/dev/development.md says how to refresh it"
