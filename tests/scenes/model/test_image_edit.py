import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms

from scenes.format import reader, writer
from scenes.model.image_edit import ImageEdit
from scenes.model.scene import Scene
from scenes.picture.painter import paint
from sim.base.errors import InputError
from tests.worlds import picture, scene, unexpected


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def png(width, depth, color_type, row, key=b"", height=1):
    """A PNG written by hand, since Pillow cannot write every kind."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, 0))
    body = (chunk(b"tRNS", key) if key else b"") + chunk(b"IDAT", zlib.compress(b"\0" + row)) + chunk(b"IEND", b"")
    Path("map.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + body)


def save(pixels, name="map.png", **options):
    Image.fromarray(np.array(pixels, np.uint8)).save(name, **options)


def imported(**options):
    return Scene.of_image(ImageEdit(path="map.png", **options)).open()


def test_alpha_at_the_threshold_is_terrain():
    save([[(9, 9, 9, alpha) for alpha in (0, 127, 128, 255)]])
    assert picture(imported()) == ["..##"]
    assert picture(imported(threshold=1, material="wood")) == [".WWW"]
    assert picture(imported(band={"100": "sand", "255": "wood"})) == [".ssW"]


@pytest.mark.parametrize(
    ("depth", "color_type", "row", "key"),
    [
        (1, 0, b"\x40", b"\0\1"),
        (2, 0, b"\x1c", b"\0\1"),
        (4, 0, b"\x27\xf0", b"\0\7"),
        (8, 0, b"\1\2\3", b"\0\2"),
        (16, 0, b"\x12\x33\x12\x34\xff\xff", b"\x12\x34"),
        (16, 2, b"\1\2\3\4\5\7" + b"\1\2\3\4\5\6" + b"\1\1\3\3\5\5", b"\1\2\3\4\5\6"),
        (16, 4, b"\0\0\xff\xff\0\0\x01\xff\0\0\x90\x00", b""),
    ],
)
def test_transparency_is_read_at_every_depth(depth, color_type, row, key):
    png(3, depth, color_type, row, key)
    assert picture(imported()) == ["#.#"]


def test_sixteen_bit_grey_is_scaled_and_not_clipped():
    png(3, 16, 0, b"\x10\x00\x90\x00\xff\xff")
    assert picture(imported(mask="light")) == [".##"]
    assert picture(imported(mask="dark")) == ["#.."]


def test_an_opaque_image_is_refused_unless_light_or_colour_decides():
    save([[(255, 0, 0), (0, 0, 0), (255, 255, 255)]])
    with pytest.raises(InputError, match=r"map\.png: .*--mask.*--color"):
        imported()
    assert picture(imported(color={"ff0000": "wood"})) == ["W.."]
    assert picture(imported(color={"ff0000": "wood", "000000": "air"})) == ["W.#"]


def test_a_colour_profile_is_ignored_and_orientation_is_honoured():
    pixels, turned = [[(200, 40, 9, 255), (0, 0, 0, 0)]], Image.Exif()
    turned[0x0112] = 6
    save(pixels, exif=turned, icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")).tobytes())
    timeline = imported()
    assert picture(timeline) == ["#", "."]
    assert paint(timeline.world)[0, 0].tolist() == [200, 40, 9, 255]


def test_artwork_can_come_from_a_second_image_of_the_same_size():
    save([[(255, 255, 255, 255), (0, 0, 0, 0)]])
    save([[(1, 2, 3), (4, 5, 6)]], "art.png")
    assert paint(imported(art="art.png").world)[0, 0].tolist() == [1, 2, 3, 255]
    save([[(1, 2, 3)]], "art.png")
    with pytest.raises(InputError, match="the artwork is 1×1, and the terrain image is 2×1"):
        imported(art="art.png")


def test_artwork_travels_with_falling_grains():
    save([[(7, 80, 200, 255)], [(0, 0, 0, 0)], [(0, 0, 0, 0)]])
    timeline = imported(material="sand")
    timeline.seek(30)
    assert paint(timeline.world)[2, 0].tolist() == [7, 80, 200, 255]


@pytest.mark.parametrize("side", [20_000, 70_000, 2**31 - 1])
def test_a_vast_image_is_refused_from_its_header(side):
    png(side, 8, 6, b"", height=side)
    with pytest.raises(InputError, match="past the limit"):
        imported()


def test_a_truncated_image_is_explained():
    save(np.random.default_rng(1).integers(0, 255, (50, 50, 4)))
    Path("map.png").write_bytes(Path("map.png").read_bytes()[:4000])
    with pytest.raises(InputError, match=r"map\.png: the image is damaged"):
        imported()


def test_an_image_edit_is_clipped_and_is_embedded_by_saving():
    save([[(9, 9, 9, 255), (0, 0, 0, 0), (9, 9, 9, 255), (9, 9, 9, 255)]])
    writer.write(scene((2, 2), {"op": "image", "path": "map.png", "at": [-1, 1]}), Path("scene.json"))
    Path("map.png").unlink()
    assert picture(reader.read(Path("scene.json"), unexpected).open()) == ["..", ".#"]
