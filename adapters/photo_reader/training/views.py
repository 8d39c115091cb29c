"""Cuts strips from scenes as carelessly as a text detector does."""

# The linter runs without the training libraries.
# mypy: disable-error-code="import-not-found"

import random
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from scenes import ALPHABET, Grey, Scene, blotches, grey

HEIGHT = 32
WIDTH = 160
FRAME = 4
# The blank, then the alphabet as it stands in a line, then as it lies in a strip down a column.
CLASSES = 1 + 2 * len(ALPHABET)
UNKNOWN = -100


@dataclass(frozen=True)
class View:
    image: Grey
    text: list[int]
    # The class of each frame, or UNKNOWN just beside a glyph's centre.
    frames: NDArray[np.int64]
    # Frames that show a glyph cut by the strip's end, which count neither way.
    cut: NDArray[np.bool_]


def _placement(scene: Scene) -> NDArray[np.float64]:
    """The affine map from the scene to a strip around one of its glyphs."""
    centres = np.array([(glyph.x, glyph.y) for glyph in scene.glyphs])
    along = centres[-1] - centres[0]
    along /= np.linalg.norm(along)
    across = np.array([-along[1], along[0]])
    shear = random.gauss(0, 0.25 if scene.column else 0.1)
    along, across = along + across * random.gauss(0, 0.012), across + along * shear

    size = np.median([glyph.width if scene.column else glyph.height for glyph in scene.glyphs])
    thickness = size * (random.uniform(1.0, 2.2) if scene.column else random.uniform(0.9, 1.6))
    pitch = np.median(np.linalg.norm(np.diff(centres, axis=0), axis=1))
    if scene.column:
        step = pitch / random.uniform(15, 32)
    else:
        step = min(thickness / HEIGHT / random.uniform(0.85, 1.6), pitch / 8.5)
    middle = random.choice(centres[1:]) + along * random.uniform(-1, 1) * pitch
    middle += across * thickness * np.clip(random.gauss(0, 0.06), -0.14, 0.14)
    axes = np.column_stack([along * step, across * thickness / HEIGHT])
    to_scene = np.column_stack([axes, middle - axes @ (WIDTH / 2, HEIGHT / 2)])
    return np.asarray(cv2.invertAffineTransform(to_scene), np.float64)


def _weathered(image: Grey) -> Grey:
    if random.random() < 0.2:
        image = grey(cv2.GaussianBlur(image, (0, 0), random.uniform(0.5, 1.1)))
    if random.random() < 0.25:
        edge = np.tanh((np.arange(WIDTH) - random.uniform(0, WIDTH)) / random.uniform(1, 30))
        image = image * (1 + random.uniform(-0.4, 0.4) * edge).astype("f")
    image = (image - image.mean()) * random.uniform(0.5, 1.3) * random.choice([-1, 1])
    return image + np.random.normal(0, random.uniform(0, 0.1) * image.std(), image.shape).astype(
        "f"
    )


def _stained(image: Grey, x: float, width: float) -> Grey:
    mask = np.zeros_like(image)
    cv2.ellipse(mask, ((x, HEIGHT / 2), (width * 1.15, HEIGHT * random.uniform(1, 1.8)), 0), 1, -1)
    rust = (blotches(image.shape, random.randint(2, 6)) - 0.5) * random.uniform(0, 3)
    stain = np.median(image) + (random.gauss(0, 0.7) + rust) * image.std()
    return grey(np.where(mask, stain, image))


def view(scene: Scene) -> View:
    to_strip = _placement(scene)
    image = grey(
        cv2.warpAffine(scene.image, to_strip, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
    )
    places = np.array([(glyph.x, glyph.y, 1) for glyph in scene.glyphs]) @ to_strip[0]
    pitch = float(np.median(np.diff(places)))
    frame_centres = (np.arange(WIDTH // FRAME) + 0.5) * FRAME
    frames = np.zeros(len(frame_centres), np.int64)
    cut = np.zeros(len(frame_centres), np.bool_)
    text = []
    # A glyph that is gone must read as nothing, not as a guess.
    lost = random.choice([-1, random.randrange(len(places))]) if random.random() < 0.12 else None
    for index, (glyph, x) in enumerate(zip(scene.glyphs, places, strict=True)):
        if lost is not None and index == lost % len(places):
            image = _stained(image, x, pitch)
        elif not pitch * 0.4 < x < WIDTH - pitch * 0.4:
            cut |= abs(frame_centres - x) < pitch * 0.5
        else:
            text.append(1 + ALPHABET.index(glyph.symbol) + scene.column * len(ALPHABET))
            frames[(abs(frame_centres - x) < FRAME * 1.5) & (frames == 0)] = UNKNOWN
            frames[int(x // FRAME)] = text[-1]
    frames[cut] = UNKNOWN
    if len(text) > 4 and random.random() < 0.02:
        # Upside down is no text, which is how the reader tells which way up a photo is.
        return View(_weathered(image[::-1, ::-1].copy()), [], frames * 0, cut & False)
    return View(_weathered(image), text, frames, cut)
