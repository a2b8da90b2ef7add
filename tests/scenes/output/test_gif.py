import numpy as np
import pytest
from PIL import Image, ImageSequence

from scenes.output.gif import write_gif

SKY, GROUND = np.s_[:64], np.s_[64:]


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    """A sky with more colours than a GIF has, over noise that changes, and a flash in the last frame alone."""
    y, x = np.indices((80, 96))
    frames = np.stack([np.stack([20 + y, 30 + x // 2, 70 + y + x // 3], axis=2)] * 4).astype(np.uint8)
    frames[:, 64:] = np.random.default_rng(1).integers(0, 128, (4, 16, 96, 3))
    frames[-1, 70:76, 40:46] = 255, 240, 90
    write_gif(map(Image.fromarray, frames), path := tmp_path_factory.mktemp("gif") / "out.gif", 50)
    with Image.open(path) as gif:
        return frames.astype(int), np.array([each.convert("RGB") for each in ImageSequence.Iterator(gif)], int)


def test_a_gradient_has_no_bands(film):
    error = (film[1] - film[0])[-1][SKY]
    assert abs(error.reshape(8, 8, 12, 8, 3).mean(axis=(1, 3))).max() < 1
    assert abs(error.reshape(64, 12, 8, 3).mean(axis=2)).mean() < 0.8


def test_what_stands_still_does_not_shimmer(film):
    first, *later = film[1]
    assert [np.array_equal(frame[SKY], first[SKY]) for frame in later] == [True] * 3
    assert not np.array_equal(later[0][GROUND], first[GROUND])


def test_a_late_flash_has_its_own_colour(film):
    assert abs(film[1][-1, 70:76, 40:46] - (255, 240, 90)).max() <= 2
