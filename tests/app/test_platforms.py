"""What other systems need, as far as this one can tell."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.markers import Marker
from PySide6.QtGui import QSurfaceFormat

from app import launch

LOCK = tomllib.loads((Path(__file__).parents[2] / "uv.lock").read_text("utf-8"))


def test_the_core_profile_is_the_default_before_the_application_exists(monkeypatch):
    def application(_):
        wanted = QSurfaceFormat.defaultFormat()
        raise SystemExit((wanted.version(), wanted.profile()))

    usual = QSurfaceFormat.defaultFormat()
    monkeypatch.setattr(launch, "QApplication", application)
    monkeypatch.setattr("sys.setswitchinterval", lambda _: None)
    with pytest.raises(SystemExit) as caught:
        launch.open_window(None, None, print)
    QSurfaceFormat.setDefaultFormat(usual)
    assert caught.value.code == ((3, 3), QSurfaceFormat.OpenGLContextProfile.CoreProfile)


def fits(wheel, system, machine, oldest):
    name = wheel["url"].replace("manylinux2014", "manylinux_2_17")
    tags = re.findall(rf"{'macosx' if system == 'darwin' else 'manylinux'}_(\d+)_(\d+)_(?:{machine}|universal2)", name)
    return name.endswith("-any.whl") or any((int(major), int(minor)) <= oldest for major, minor in tags)


@pytest.mark.parametrize("python", ["3.11", "3.13"])
@pytest.mark.parametrize(
    ("system", "machine", "oldest"),
    [
        ("linux", "x86_64", (2, 28)),
        ("linux", "aarch64", (2, 31)),
        ("darwin", "arm64", (12, 0)),
        ("darwin", "x86_64", (12, 0)),
    ],
)
def test_the_lock_has_wheels_for_the_oldest_systems_in_the_manual(python, system, machine, oldest):
    environment = {"python_full_version": f"{python}.0", "sys_platform": system, "platform_machine": machine}
    lacking = [
        package["name"]
        for package in LOCK["package"]
        if "registry" in package["source"]
        and any(Marker(each).evaluate(environment) for each in package.get("resolution-markers", ["os_name != ''"]))
        and not any(fits(wheel, system, machine, oldest) for wheel in package["wheels"])
    ]
    assert lacking == []
