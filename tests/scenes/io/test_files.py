import os

import pytest

from scenes.io import files
from sim.base.errors import InputError


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "scene.json"
    path.write_text("old")
    with pytest.raises(InputError, match="cannot write it: no space"), files.atomic_write(path) as stream:
        stream.write(b"half")
        raise OSError(28, "No space left on device")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links and permission bits")
def test_writing_follows_a_link_and_keeps_permissions(tmp_path):
    path, link = tmp_path / "scene.json", tmp_path / "link.json"
    path.write_text("old")
    path.chmod(0o640)
    link.symlink_to(path)
    with files.atomic_write(link) as stream:
        stream.write(b"new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (True, "new", 0o640)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "vast.json").open("wb") as stream:
        stream.truncate(files.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="past the limit"):
        files.read_bytes(tmp_path / "vast.json")
