"""Outcomes as JUnit XML, which most CI services display."""

import re
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from scenes.io import files
from scenes.testing.runner import SceneResult

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_junit(results: Sequence[SceneResult], path: Path) -> None:
    """One suite for each scene, and one case for each check."""
    root = Element("testsuites", name="siltworks")
    root.extend(map(_suite, results))
    for counted in (root, *root):
        for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            counted.set(attribute, str(len(counted.findall(f".//{tag}"))))
    indent(root)
    text = _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    with files.atomic_write(path) as stream:
        stream.write(f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'.encode())


def _suite(result: SceneResult) -> Element:
    name = result.name or result.path.stem
    suite = Element("testsuite", name=name, file=str(result.path), time=f"{result.seconds:.3f}")
    if result.error:
        SubElement(SubElement(suite, "testcase", classname=name, name="opens"), "error", message=result.error)
    for outcome in result.outcomes:
        case = SubElement(suite, "testcase", classname=name, name=str(outcome.check))
        if not outcome.passed:
            SubElement(case, "failure", message=str(outcome))
    return suite
