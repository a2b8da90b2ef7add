"""The image formats that are read, and the names of those that are not."""

import re
from pathlib import Path

from sim.base.errors import InputError

# By Pillow's names. It can open more, but some of its readers hand the file to other programs.
# TGA has no signature, so it is tried after those that do. That of PCX is weaker than the checks on a TGA's header.
READABLE = {
    "PNG": (".png", ".apng"),
    "JPEG": (".jpg", ".jpeg"),
    "GIF": (".gif",),
    "BMP": (".bmp",),
    "WEBP": (".webp",),
    "TIFF": (".tif", ".tiff"),
    "PSD": (".psd",),
    "QOI": (".qoi",),
    "DDS": (".dds",),
    "PPM": (".pbm", ".pgm", ".ppm", ".pnm"),
    "TGA": (".tga",),
    "PCX": (".pcx",),
}
SUFFIXES = tuple(suffix for suffixes in READABLE.values() for suffix in suffixes)

_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{4}\0{4}",
    "WebP": rb"RIFF.{4}WEBP",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "PSD": rb"8BPS\0\x01",
    "QOI": rb"qoif",
    "DDS": rb"DDS \x7c",
}

_UNREADABLE = (
    ("an Aseprite file", rb".{4}\xe0\xa5", ".ase .aseprite"),
    ("a GIMP XCF file", rb"gimp xcf ", ".xcf"),
    ("a Krita file", rb"PK\x03\x04.*application/x-krita", ".kra .krz"),
    ("an OpenRaster file", rb"PK\x03\x04.*image/openraster", ".ora"),
    ("a large Photoshop (PSB) file", rb"8BPS\0\x02", ".psb"),
    ("a Paint.NET file", rb"PDN3", ".pdn"),
    ("a Clip Studio file", rb"CSFCHUNK", ".clip"),
    ("an Affinity file", rb"\0\xffKA", ".afphoto .afdesign"),
    ("a Paint Shop Pro file", rb"Paint Shop Pro Image", ".pspimage"),
    ("an SVG drawing", rb"(\xef\xbb\xbf)?\s*(<[?!].*)?<svg", ".svg"),
    ("a PDF or Illustrator file", rb"%PDF-", ".pdf .ai"),
    ("a PostScript file", rb"%!PS|\xc5\xd0\xd3\xc6", ".eps"),
    ("an AVIF image", rb".{4}ftypavi[fs]", ".avif"),
    ("a HEIF image", rb".{4}ftyp(hei|hev|m[is]f1)", ".heic .heif"),
    ("a JPEG XL image", rb"\xff\x0a|\0\0\0\x0cJXL ", ".jxl"),
    ("a JPEG 2000 image", rb"\xff\x4f\xff\x51|\0\0\0\x0cjP  ", ".jp2 .j2k"),
    ("an OpenEXR image", rb"v/1\x01", ".exr"),
    ("a Radiance HDR image", rb"#\?(RADIANCE|RGBE)", ".hdr"),
    ("a KTX texture", rb"\xabKTX ", ".ktx .ktx2"),
    ("an Amiga IFF image", rb"FORM.{4}(ILBM|PBM )", ".iff .lbm"),
    ("a Windows icon", rb"\0\0\x01\0[^\0]\0", ".ico"),
)
_WRAPPERS = (
    (rb"\Z", "the file is empty"),
    (rb"version https://git-lfs", "this is a Git LFS pointer, not the image itself; fetch that with `git lfs pull`"),
    (rb"PK\x03\x04", "this is a ZIP archive, or a paint program's own file, which cannot be read; export it as PNG"),
    (rb"\x1f\x8b", "this is a gzip archive, which cannot be read; unpack it, or export the image as PNG"),
)
_HEADER_BYTES = 2048


def is_image(path: Path) -> bool:
    """Whether a file is named as an image, readable or not."""
    suffix = path.suffix.casefold()
    return suffix in SUFFIXES or any(suffix in suffixes.split() for _, _, suffixes in _UNREADABLE)


def refuse_as_scene(path: Path, data: bytes) -> None:
    """Raises if a file that was given as a scene is an image."""
    if cause := unsupported(data):
        raise InputError(f"{cause}, and make a scene of that with `siltworks import`")
    if signed_as(data) or (is_image(path) and b'"siltworks"' not in data):
        raise InputError("this is an image, not a scene; make a scene of it with `siltworks import`")


def signed_as(data: bytes) -> str | None:
    """The readable format whose signature a file starts with."""
    return next((name for name, signature in _SIGNATURES.items() if _starts(data, signature)), None)


def unsupported(data: bytes) -> str | None:
    """What to tell the owner of an image in a format that is not read."""
    name = next((name for name, signature, _ in _UNREADABLE if _starts(data, signature)), None)
    return name and f"this is {name}, a format that is not supported; export it as PNG"


def why_unreadable(data: bytes) -> str:
    """The cause, for a file that no reader takes."""
    if name := signed_as(data):
        return f"the image is damaged in its header, or is a kind of {name} that is not supported"
    wrapped = next((cause for signature, cause in _WRAPPERS if _starts(data, signature)), None)
    return unsupported(data) or wrapped or f"this is not an image in a readable format: {', '.join(READABLE)}"


def _starts(data: bytes, signature: bytes) -> bool:
    return re.match(signature, data[:_HEADER_BYTES], re.DOTALL) is not None
