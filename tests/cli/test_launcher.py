import pytest

import launch


@pytest.fixture
def environment(tmp_path, monkeypatch):
    folder = tmp_path / ".venv"
    monkeypatch.setattr(launch, "PYTHON", folder / launch.PYTHON.relative_to(launch.ENVIRONMENT))
    monkeypatch.setattr(launch, "ENVIRONMENT", folder)
    return folder


def test_an_environment_whose_python_is_gone_is_made_again(environment, tmp_path):
    launch.PYTHON.parent.mkdir(parents=True)
    launch.PYTHON.symlink_to(tmp_path / "removed" / "python3.11")
    (environment / "installed").write_text("stale")
    assert not launch.environment_works()
    launch.make_environment()
    assert launch.environment_works()
    assert not (environment / "installed").exists()


def test_windows_on_arm_is_told_which_python_to_get(environment, monkeypatch):
    monkeypatch.setattr(launch.sysconfig, "get_platform", lambda: "win-arm64")
    with pytest.raises(SystemExit, match="x64 Python"):
        launch.main([])
    assert not environment.exists()
