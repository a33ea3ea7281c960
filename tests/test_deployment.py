"""The container files agree with the package and its parser. No test builds an image."""

import json
import re
import subprocess
import tomllib

import pytest
import yaml

from toolcall_lab.cli.hosting import chosen_site
from toolcall_lab.cli.main import parser_for
from toolcall_lab.paths import APP_ROOT


def read(name):
    return (APP_ROOT / name).read_text(encoding="utf-8")


def test_the_image_gets_what_the_package_is_built_from_and_nothing_else():
    project = tomllib.loads(read("pyproject.toml"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {*wheel["only-include"], *wheel["force-include"]}
    needed |= {"pyproject.toml", "requirements.txt", "LICENSE", project["project"]["readme"]}
    rules = read(".dockerignore").splitlines()
    assert rules[1] == "*" and {rule[1:] for rule in rules if rule.startswith("!")} == needed


def test_compose_opens_a_class_that_only_its_proxy_reaches(monkeypatch):
    lab = yaml.safe_load(read("compose.yaml"))["services"]["lab"]
    _, name, *flags = json.loads(re.search(r"(?m)^ENTRYPOINT (.+)", read("Dockerfile"))[1])
    for variable, value in lab["environment"].items():
        monkeypatch.setenv(variable, re.sub(r"\$\{DOMAIN.*\}", "lab.example", value))
    options = parser_for(name).parse_args([*flags, *lab["command"]])
    site = chosen_site(options)
    assert options.teach and site.url == "https://lab.example" and site.proxies and "ports" not in lab
    assert f"TOOLCALL_LAB_HOME={lab['volumes'][0].partition(':')[2]} " in read("Dockerfile")


@pytest.mark.parametrize(
    ("env", "url"),
    [
        ({}, "http://localhost:8501"),
        (
            {"CODESPACE_NAME": "mine", "GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN": "ports.example"},
            "https://mine-8501.ports.example",
        ),
    ],
)
def test_the_dev_container_names_its_forwarded_address(tmp_path, env, url):
    (tmp_path / "toolcall-lab").symlink_to("/bin/echo")
    command = json.loads(read(".devcontainer/devcontainer.json"))["postAttachCommand"]
    env = {**env, "PATH": f"{tmp_path}:/bin"}
    said = subprocess.check_output(command.split(), cwd=APP_ROOT, env=env, text=True)
    assert said.split() == ["serve", "--public-url", url]
