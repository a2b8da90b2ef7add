import io
import struct
import zipfile
import zlib

import numpy as np
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from scenes.format import reader
from scenes.io import image_files, image_formats
from sim.base.errors import InputError
from tests.worlds import unexpected

RGBA = np.array([[(200, 40, 9, 255), (0, 0, 0, 0), (1, 2, 3, 255)], [(9, 8, 7, 255)] * 3], np.uint8)
PLANES = list(RGBA.transpose(2, 0, 1))


def saved(array, kind, **options):
    Image.fromarray(array).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def psd(planes, mode=3, packed=True, layers=0, bits=8, resources=(), palette=b""):
    """Written by hand, since Pillow only reads them."""

    def sized(data):
        return struct.pack(">I", len(data)) + data

    rows = [bytes([len(row) - 1] * packed + list(row)) for plane in planes for row in plane]
    lengths = b"".join(struct.pack(">H", len(row)) for row in rows) * packed
    header = struct.pack(">4sH6xHIIHH", b"8BPS", 1, len(planes), *np.shape(planes[0]), bits, mode)
    listed = b"".join(b"8BIM" + struct.pack(">HH", number, 0) + sized(data) for number, data in resources)
    layer_section = sized(sized(struct.pack(">h", layers)) if layers else b"")
    return (
        header + sized(palette) + sized(listed) + layer_section + struct.pack(">H", packed) + lengths + b"".join(rows)
    )


def zipped(mimetype):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", mimetype)
    return file.getvalue()


@pytest.mark.parametrize(("kind", "options"), [("TGA", {}), ("TGA", {"rle": True}), ("QOI", {}), ("DDS", {})])
def test_formats_with_alpha_are_read_exactly(kind, options):
    assert np.array_equal(image_files.decode(saved(RGBA, kind, **options)), RGBA)


def test_a_tga_that_declares_no_alpha_is_opaque():
    data = bytearray(saved(RGBA * np.uint8([1, 1, 1, 0]), "TGA"))
    data[17] &= 0xF0
    assert image_files.decode(bytes(data))[0, 0].tolist() == [200, 40, 9, 255]


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("selections", [0, 1])
def test_a_psd_gives_its_merged_picture(packed, selections):
    image = image_files.load(psd(PLANES + PLANES[:selections], packed=packed, layers=-2))
    assert np.array_equal(image.rgba, RGBA)
    assert image.frames == 1


def test_a_psd_s_other_modes_and_channels_are_read():
    assert image_files.load(psd(PLANES, layers=2)).opaque  # the fourth channel is a saved selection
    assert image_files.decode(psd([[[50, 255, 204]], [[255, 0, 51]]], mode=1, layers=-1)).tolist() == [
        [[50, 50, 50, 255], [255, 255, 255, 0], [0, 0, 0, 51]]
    ]
    indexed = image_files.load(
        psd([[[3, 7]]], mode=2, palette=bytes(range(256)) + bytes(512), resources=[(1047, b"\0\7")])
    )
    assert indexed.indices.tolist() == [[3, 7]]
    assert indexed.rgba.tolist() == [[[3, 0, 0, 255], [7, 0, 0, 0]]]


@pytest.mark.parametrize(
    ("samples", "kind", "greys", "guessed"),
    [
        ([0, 0.25, 1], "f4", [0, 64, 255], False),
        ([0, 0.2, 0.4], "f4", [0, 51, 102], False),
        ([0, 64, 200], "f4", [0, 64, 200], False),
        ([-0.1, 0.25, 1.1], "f4", [0, 64, 255], True),
        ([0, 750, 3000], "f4", [0, 64, 255], True),
        ([0, 1, 1], "i4", [0, 255, 255], False),
        ([0, 64, 255], "i4", [0, 64, 255], False),
        ([0, 2**14, 2**16 - 1], "i4", [0, 64, 255], False),
        ([0, 2**29, 2**31 - 1], "i4", [0, 64, 255], False),
    ],
)
def test_a_32_bit_tiff_is_scaled_to_its_range(samples, kind, greys, guessed):
    image = image_files.load(saved(np.array([samples], kind), "TIFF"))
    assert image.rgba[0, :, 0].tolist() == greys
    assert bool(image.notice) == guessed


def test_an_unsigned_tiff_does_not_wrap_and_nan_is_clear():
    signed, unsigned = (struct.pack("<HHIH", 339, 3, 1, code) for code in (2, 1))
    data = saved(np.array([[0, 3 << 30, 2**32 - 1]], "u4").view("i4"), "TIFF").replace(signed, unsigned)
    assert image_files.decode(data)[0, :, 0].tolist() == [0, 191, 255]
    assert image_files.decode(saved(np.array([[np.nan, 1]], "f4"), "TIFF"))[0, :, 3].tolist() == [0, 255]


def test_a_compressed_big_endian_float_tiff_is_read():
    strip = zlib.compress(struct.pack(">3f", 0, 0.25, 1))
    tags = {256: 3, 257: 1, 258: 32, 259: 8, 262: 1, 273: 122, 277: 1, 279: len(strip), 339: 3}
    listed = b"".join(struct.pack(">HHIH2x", tag, 3, 1, value) for tag, value in tags.items())
    data = b"MM\0*" + struct.pack(">IH", 8, len(tags)) + listed + bytes(4) + strip
    assert image_files.decode(data)[0, :, 0].tolist() == [0, 64, 255]


def test_an_eight_bit_bmp_of_black_and_white_is_not_read_as_one_bit():
    (image := Image.fromarray(np.uint8([[0, 1, 1, 0, 1]]))).putpalette([0, 0, 0, 255, 255, 255])
    image.save(file := io.BytesIO(), "BMP")
    mask = image_files.load(file.getvalue())
    assert mask.indices.tolist() == [[0, 1, 1, 0, 1]]
    assert mask.rgba[0, :2].tolist() == [[0, 0, 0, 255], [255, 255, 255, 255]]


@pytest.mark.parametrize("compressed", [False, True])
def test_a_png_with_megabytes_of_metadata_is_read(compressed):
    (text := PngInfo()).add_itxt("XML:com.adobe.xmp", "<li>ancestor</li>" * 100_000, zip=compressed)
    assert np.array_equal(image_files.decode(saved(RGBA, "PNG", pnginfo=text, icc_profile=bytes(2 << 20))), RGBA)


FOUR_PLANES = (pcx := saved(RGBA[..., :3], "PCX"))[:65] + b"\4" + pcx[66:]
DOUBLES = saved(np.zeros((1, 1), "f4"), "TIFF").replace(*(struct.pack("<HHIH", 258, 3, 1, bits) for bits in (32, 64)))


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"\x80\0\2\0\xe0\xa5\1\0\0\0\0\0\x20\0\1\0\x08" + bytes(111), "Aseprite"),  # also a plausible TGA
        (b"gimp xcf v011\0", "GIMP XCF"),
        (zipped("application/x-krita"), "Krita"),
        (zipped("image/openraster"), "OpenRaster"),
        (b'<?xml version="1.0"?>\n<svg/>', "SVG"),
        (b"8BPS\0\2" + bytes(40), "PSB"),
        (psd(PLANES, bits=16), "PSD of 16 bits"),
        (psd(PLANES, resources=[(1057, b"\0\0\0\1\0\0")]), "Maximize Compatibility"),
        (FOUR_PLANES, "not supported .*PCX"),
        (DOUBLES, "64-bit floating-point grey"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_supported_is_named_and_not_called_damaged(data, named):
    with pytest.raises(InputError, match=named) as caught:
        image_files.decode(data)
    assert "damaged" not in str(caught.value)


@pytest.mark.parametrize(
    ("name", "data", "cause"), [("map.tga", saved(RGBA, "TGA"), "an image, not a scene"), ("map", b"gimp xcf ", "XCF")]
)
def test_an_image_given_as_a_scene_is_recognised(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=cause):
        reader.read(tmp_path / name, unexpected)


@pytest.mark.parametrize("kind", image_formats.READABLE)
def test_a_file_that_is_cut_short_gives_its_pixels_or_an_input_error(kind):
    data = psd(PLANES) if kind == "PSD" else saved(np.tile(RGBA[..., :3], (1, 2, 1)), kind)
    whole, refused = image_files.decode(data), 0
    for length in range(0, len(data), len(data) // 40 + 1):
        try:
            assert np.array_equal(image_files.decode(data[:length]), whole)
        except InputError:
            refused += 1
    assert refused
