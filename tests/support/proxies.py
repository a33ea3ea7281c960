"""The shipped proxy configurations, run by the real programs on loopback."""

import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress

import pytest

from tests.support.browser import ROOT


@contextmanager
def nginx(folder, port, app_ports, changes, *, tls=False):
    changes = {
        "listen 8080;": "" if tls else f"listen 127.0.0.1:{port};",
        ":8501 ": f":{app_ports[0]} ",
        ":8502 ": f":{app_ports[-1]} ",
        **changes,
    }
    if tls:
        changes["# listen 8443"] = f"listen 127.0.0.1:{port}"
        changes |= {
            f"# ssl_{name}": f"ssl_{name}" for name in ("certificate ", "certificate_key", "protocols")
        }
        make = (
            "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=lab -keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run(make.split(), cwd=folder, check=True, capture_output=True)
    config = _changed("nginx.conf", folder, changes)
    with _listening(
        ["nginx", "-p", folder, "-c", config, "-e", "stderr", "-g", "daemon off;"], port, tls=tls
    ):
        yield


@contextmanager
def caddy(folder, port, app_port):
    """For a loopback address, Caddy signs the certificate itself."""
    only_here = "admin off\ndefault_bind 127.0.0.1\nauto_https disable_redirects"
    config = _changed("Caddyfile", folder, {"lab:8501": f"127.0.0.1:{app_port}", "admin off": only_here})
    env = {"DOMAIN": f"127.0.0.1:{port}", "HOME": str(folder)}
    with _listening(["caddy", "run", "--config", config], port, env, tls=True):
        yield


def _changed(name, folder, changes):
    text = (ROOT / "deploy" / name).read_text()
    for old, new in changes.items():
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    (folder / name).write_text(text)
    return folder / name


@contextmanager
def _listening(command, port, env=None, *, tls):
    program = shutil.which(command[0]) or pytest.skip(f"{command[0]} is not on PATH")
    with subprocess.Popen([program, *command[1:]], env=env) as process:
        try:
            while not _answers(port, tls):
                assert process.poll() is None
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


def _answers(port, tls):
    with suppress(OSError):
        if tls:
            return ssl.get_server_certificate(("127.0.0.1", port), timeout=10)
        socket.create_connection(("127.0.0.1", port)).close()
        return True
