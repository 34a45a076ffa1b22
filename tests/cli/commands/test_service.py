"""`fivehundred service`, under a directory of the test's, with the system's programs only noted."""

import os
import socket
import subprocess
from dataclasses import asdict
from pathlib import Path

import pytest

from fivehundred_cli.commands import admin, service
from fivehundred_server.service import installer, program, system
from fivehundred_server.service.layout import Layout
from fivehundred_server.service.readiness import notify_ready
from tests.installed import installed


class Machine:
    def __init__(self, root):
        self.layout = Layout(
            **{name: root / path.relative_to("/") for name, path in asdict(Layout()).items()}
        )
        for path in asdict(self.layout).values():
            path.parent.mkdir(parents=True, exist_ok=True)
        self.asked, self.fails_with = [], None

    def run(self, *command, check=True):
        self.asked.append(" ".join(map(str, command)))
        if (
            command[:2] == ("systemctl", "start")
            and self.fails_with
            and check
            and "--no-block" not in command
        ):
            raise installer.StartupError("systemctl failed")
        return f'{{"level": "info"}}\n{self.fails_with or "Five Hundred is serving"}\n{{}}\n'

    def copy_program(self, python, staged, final):
        (staged / "bin").mkdir(parents=True)
        (staged / "pyvenv.cfg").touch()
        (staged / "bin/fivehundred").touch(0o755)

    @property
    def variables(self):
        return self.layout.variables(self.layout.read_settings())


@pytest.fixture
def machine(tmp_path, monkeypatch):
    made = Machine(tmp_path / "root")
    for module, name, value in [
        (service, "LAYOUT", made.layout),
        (admin, "SERVICE", made.layout),
        (service.shutil, "which", lambda name: name if name == "systemctl" else None),
        (os, "geteuid", lambda: 0),
        (os, "umask", lambda mask: 0),
        (system, "run", made.run),
        (system, "has_systemd", lambda: True),
        (system, "user_ids", lambda: None),
        (program, "find_python", lambda: None),
        (program, "copy_program", made.copy_program),
    ]:
        monkeypatch.setattr(module, name, value)
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    return made


async def test_it_is_installed_changed_and_removed_and_keeps_its_data_and_secrets(invoke, machine, tmp_path):
    layout, token = machine.layout, 'a "b" \\ $c'
    (authority := tmp_path / "authority.pem").write_text("certificate")
    flags = ["--share", "--think", 0, "--trusted-proxy", "10.0.0.1", "--trusted-proxy", "10.0.0.2"]
    done = await invoke(
        "service", "install", *flags, FIVEHUNDRED_METRICS_TOKEN=token, SSL_CERT_FILE=str(authority)
    )
    assert done.exit_code == 0 and "is serving" in done.stdout and "{" not in done.stdout
    assert {"systemctl enable fivehundred", "systemctl start fivehundred"} <= set(machine.asked)
    first = machine.variables
    assert (layout.settings.parent / first.pop("SSL_CERT_FILE")).read_text() == "certificate"
    assert first == {
        "FIVEHUNDRED_SHARE": "True",
        "FIVEHUNDRED_THINK": "0.0",
        "FIVEHUNDRED_TRUSTED_PROXY": "10.0.0.1 10.0.0.2",
        "FIVEHUNDRED_METRICS_TOKEN": token,
    }
    assert layout.settings.stat().st_mode & 0o077 == 0 and "$c" not in layout.unit.read_text()

    layout.settings.write_text(layout.settings.read_text() + "PGPASSWORD=by hand")
    assert (await invoke("service", "install", "--think", 2, "--metrics-token", "")).exit_code == 0
    assert "FIVEHUNDRED_METRICS_TOKEN" not in machine.variables
    kept = {"FIVEHUNDRED_SHARE": "True", "FIVEHUNDRED_THINK": "2.0", "PGPASSWORD": "by hand"}
    assert kept.items() <= machine.variables.items()

    (data := layout.default_data_dir / "archive.db").touch()
    assert (await invoke("service", "remove")).exit_code == 0
    assert not any(map(os.path.lexists, (layout.unit, layout.program, layout.command)))
    assert data.exists() and kept.items() <= machine.variables.items()


async def test_a_start_that_fails_shows_its_line_and_changes_no_setting(invoke, machine):
    machine.fails_with = line = "Port 443 is in use."
    failed = await invoke("service", "install", "--port", 443)
    assert (failed.exit_code, failed.stderr.count("\n")) == (1, 1) and line in failed.stderr
    assert not (machine.layout.unit.exists() or machine.variables)

    machine.fails_with = None
    await invoke("service", "install", "--port", 8000)
    machine.fails_with = line
    assert line in (await invoke("service", "install", "--port", 443)).stderr
    assert machine.variables == {"FIVEHUNDRED_PORT": "8000"}
    assert machine.asked[-1] == "systemctl start --no-block fivehundred"


async def test_what_cannot_work_is_refused_before_anything_changes(invoke, machine, monkeypatch):
    async def refusal(*arguments, **variables):
        result = await invoke(*arguments, **variables)
        assert (result.exit_code, result.stderr.count("\n"), machine.asked) == (1, 1, [])
        return result.stderr

    assert "cannot reach /home/ada" in await refusal("service", "install", "--data-dir", "/home/ada/cards")
    assert "not the service's" in await refusal("service", "install", "--data-dir", "/usr")
    assert "one line" in await refusal("service", "install", "--rules", "classic\nLD_PRELOAD=x")
    assert "not installed" in await refusal("service", "remove")
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    assert "needs root" in await refusal("service", "install")
    monkeypatch.setattr(system, "has_systemd", lambda: False)
    assert "systemd is not running" in await refusal("service", "install")
    machine.layout.unit.touch()
    assert "sudo fivehundred admin" in await refusal("admin", "who", FIVEHUNDRED_HOME=None)


def test_the_copy_has_what_the_server_needs_and_no_tool_of_a_developer():
    names = {each.name.lower() for each in program._distributions()}
    assert {"fivehundred", "llvmlite", "hiredis", "greenlet", "psycopg-binary"} <= names
    assert not names & {"pytest", "mypy", "playwright"}


def test_systemd_takes_the_unit_and_finds_it_hardened(tmp_path):
    analyze, layout = installed("systemd-analyze"), Machine(tmp_path).layout
    Machine(tmp_path).copy_program(None, layout.program, None)
    layout.unit.write_text(layout.unit_text(Path("/srv/club cards")))
    verified = subprocess.run([analyze, "verify", layout.unit], capture_output=True, text=True)
    assert verified.returncode == 0 and "fivehundred" not in verified.stdout + verified.stderr
    # An exposure of at most 2.0 in 10.
    subprocess.run([analyze, "security", "--offline=true", "--threshold=20", layout.unit], check=True)


def test_systemd_is_told_when_the_server_is_ready(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("notify")
        notify_ready()
        assert manager.recv(100, socket.MSG_DONTWAIT) == b"READY=1"
