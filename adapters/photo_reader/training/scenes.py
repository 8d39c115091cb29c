"""Runs of painted characters to learn from: photographed, rearranged from photos, or drawn."""

# The linter runs without the training libraries.
# mypy: disable-error-code="import-not-found"

import csv
import random
import string
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

ALPHABET = string.digits + string.ascii_uppercase
# From Debian's fonts-{b612,dejavu-core,dejavu-extra,liberation,ocr-b,opendin,roboto-unhinted,
# routed-gothic}. Those most like the lettering on containers stand twice.
FONTS = """
    B612-Bold.otf OCRB.otf DejaVuSans-Bold.ttf DejaVuSansCondensed.ttf DejaVuSansMono-Bold.ttf
    LiberationSans-Bold.ttf LiberationSans-Regular.ttf LiberationSansNarrow-Bold.ttf
    LiberationSansNarrow-Bold.ttf LiberationSansNarrow-Regular.ttf OSP-DIN.ttf OSP-DIN.ttf
    RobotoCondensed-Bold.ttf RobotoCondensed-Medium.ttf RobotoCondensed-Regular.ttf
    routed-gothic.ttf routed-gothic-narrow.ttf routed-gothic-narrow.ttf
""".split()  # noqa: SIM905
CAP_HEIGHT = 28

type Grey = NDArray[np.float32]
Font = dict[str, Grey]


@dataclass(frozen=True)
class Glyph:
    symbol: str
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Scene:
    """Glyphs in reading order. Their boxes are loose, as the photos' labels are."""

    image: Grey
    glyphs: list[Glyph]
    column: bool


def grey(image: cv2.typing.MatLike) -> Grey:
    return np.asarray(image, np.float32)


def load_photos(folder: Path) -> list[Scene]:
    scenes = []
    with (folder / "labels.csv").open(newline="") as labels:
        for row in csv.DictReader(labels):
            column = row["layout"] == "vertical"
            fields = (entry.split(":") for entry in row["glyphs"].split())
            glyphs = [Glyph(symbol, *map(float, box)) for symbol, *box in fields]
            glyphs.sort(key=lambda glyph: glyph.y if column else glyph.x)
            # The boxes were drawn on square copies of the photos.
            image = Image.open(folder / row["file"]).convert("L").resize((640, 640))
            scenes.append(Scene(np.asarray(image, np.float32), glyphs, column))
    return scenes


def load_font(name: str) -> Font:
    font = ImageFont.truetype(name, 96)
    _, top, _, foot = font.getbbox("H")
    masks = {}
    for symbol in ALPHABET + ".,":
        left, _, right, _ = font.getbbox(symbol)
        mask = Image.new("L", (int(right - left) + 16, int((foot - top) * 1.4)))
        ImageDraw.Draw(mask).text((8 - left, (foot - top) * 0.2 - top), symbol, 255, font)
        ink_left, _, ink_right, _ = mask.getbbox() or (0, 0, 1, 0)
        mask = mask.crop((ink_left - 6, 0, ink_right + 6, mask.height))
        scale = CAP_HEIGHT / (foot - top)
        size = round(mask.width * scale), round(CAP_HEIGHT * 1.4)
        masks[symbol] = np.asarray(mask.resize(size, Image.Resampling.BOX), np.float32) / 255
    return masks


def rearranged(photo: Scene, column: bool) -> Scene:
    """The photo's glyphs in a new order, so that no number can be learnt by heart."""
    height = float(np.median([glyph.height for glyph in photo.glyphs]))
    pitch = float(np.median(np.diff([glyph.x for glyph in photo.glyphs])))
    size = max(4, round(pitch * 1.1)), max(6, round(height * (0.9 if column else 1.2)))
    image = np.zeros((size[1] * 14, size[0] * 7) if column else (size[1] * 3, size[0] * 16), "f")
    fade = np.outer(*(np.minimum(1, 2.5 * np.hanning(side + 2)[1:-1]) for side in size[::-1]))
    glyphs = []
    for place, glyph in enumerate(random.sample(photo.glyphs, len(photo.glyphs))):
        patch = grey(cv2.getRectSubPix(photo.image, size, (glyph.x, glyph.y)))
        x, y = (3, place + 1) if column else (place + 2, 1)
        x, y = x * size[0], y * size[1]
        paint = np.median(patch[[0, 1, -2, -1]])
        image[y : y + size[1], x : x + size[0]] = (patch - paint) * fade
        glyphs.append(Glyph(glyph.symbol, x + size[0] / 2, y + size[1] / 2, size[0] * 1.2, height))
    return Scene(image + 128, glyphs, column)


def random_text() -> str:
    """Brackets box a check digit. No number here obeys its check digit, which must be read."""

    def some(symbols: str, count: int) -> str:
        return "".join(random.choices(symbols, k=count))

    digits, letters = string.digits, string.ascii_uppercase
    kind = random.random()
    if kind < 0.62:
        serial = some(digits, 3) + random.choice(["", "", " "]) + some(digits, 3)
        check = random.choice(["[{}]"] * 7 + ["{}", "{}", "[]"]).format(some(digits, 1))
        return f"{some(letters, 3)}U{' ' * random.randint(0, 3)}{serial} {check}"
    if kind < 0.74:
        return some("2244L", 1) + some("22550", 1) + some("GGGRRUPTKV", 1) + some("11123406", 1)
    if kind < 0.84:
        unit = random.choice(["KG", "KGS", "LB", "LBS"])
        return f"{some(digits, random.randint(1, 2))}{some('.,', 1)}{some(digits, 3)} {unit}"
    return f"{some(letters, random.randint(3, 6))} {some(ALPHABET, random.randint(3, 6))}"


def _stamps(font: Font, text: str) -> list[tuple[str, Grey]]:
    stamps = []
    for word in text.replace("[", "\t[").split("\t"):
        if not word.startswith("["):
            stamps += [(symbol, font.get(symbol, font["0"] * 0)) for symbol in word]
            continue
        symbol = word[1:-1]
        inner = font.get(symbol, font["0"] * 0)
        side = random.randint(2, 5) + max(0, font["0"].shape[1] - inner.shape[1]) // 2
        box = np.pad(inner, ((random.randint(0, 2),), (side,)))
        cv2.rectangle(box, (1, 1), (box.shape[1] - 2, box.shape[0] - 2), 1, random.randint(1, 2))
        if random.random() < 0.12:
            box = 1 - np.pad(inner, ((0,), (side,)))
        stamps.append((symbol or " ", box))
    return stamps


def _ink(font: Font, column: bool) -> tuple[Grey, list[Glyph]]:
    ink = np.zeros((900, 150) if column else (130, 900), np.float32)
    gap = random.uniform(-8, 4) if column else random.uniform(-2, 7)
    cell = font["0"].shape[1] if not column and random.random() < 0.4 else 0
    glyphs = []
    pen = 70.0
    for symbol, stamp in _stamps(font, random_text()):
        height, width = stamp.shape
        step = (height if symbol != " " else height * 0.4) if column else max(width, cell)
        x, y = (75.0, pen + step / 2) if column else (pen + step / 2, 65.0)
        left, top = round(x - width / 2), round(y - height / 2)
        area = ink[top : top + height, left : left + width]
        np.maximum(area, stamp, out=area)
        if symbol in ALPHABET:
            glyphs.append(Glyph(symbol, x, y, font["0"].shape[1] * 1.2, CAP_HEIGHT * 1.4))
        pen += step + gap
    if column and random.random() < 0.2:
        columns = random.choice([-1, 1]) * random.randint(32, 44)
        ink = np.maximum(ink, np.roll(ink, (random.randint(-60, 120), columns), (0, 1)))
    if not column and random.random() < 0.4:
        rows = random.choice([-1, 1]) * random.randint(35, 44)
        ink = np.maximum(ink, np.roll(ink, (rows, random.randint(-60, 120)), (0, 1)))
    end = round(pen) + 90
    return (ink[:end] if column else ink[:, :end]), glyphs


def blotches(shape: tuple[int, ...], grain: int) -> Grey:
    coarse = np.random.rand(shape[0] // grain + 2, shape[1] // grain + 2).astype("f")
    return grey(cv2.resize(coarse, shape[::-1]))


def drawn(font: Font, backdrop: Scene, column: bool) -> Scene:
    """Worn lettering on corrugated steel, as a poor camera sees it from afar."""
    ink, glyphs = _ink(font, column)
    weight = random.uniform(0.22, 0.55)
    ink = np.clip((grey(cv2.blur(ink, (3, 3))) - weight) * 3 + 0.5, 0, 1)
    if random.random() < 0.3:
        ink *= np.clip((blotches(ink.shape, random.randint(3, 9)) - 0.12) * 5, 0, 1)

    if random.random() < 0.12:
        # Lettering on a label, which is the other way round from the steel about it.
        first, last = glyphs[0], glyphs[-1]
        label = ink[
            round(first.y - 21) : round(last.y + 21), round(first.x - 18) : round(last.x + 18)
        ]
        label[:] = 1 - label * random.uniform(0.5, 1)

    left, top = random.randint(0, 560), random.randint(300, 560)
    steel = grey(cv2.resize(backdrop.image[top : top + 60, left : left + 60], ink.shape[::-1]))
    ribs = np.sin(np.arange(ink.shape[1]) / random.uniform(4, 25) + random.uniform(0, 7))
    contrast = random.uniform(30, 130)
    image = 60 + (steel - steel.mean()) * contrast / 250 + ink * contrast
    image += np.clip(ribs * 3, -1, 1).astype("f") * contrast * random.uniform(-0.1, 0.4)
    if random.random() < 0.3:
        image += (blotches(ink.shape, 7) > 0.88) * np.float32(contrast * random.uniform(-0.7, 0.7))

    scale = random.uniform(0.33, 0.7) if random.random() < 0.7 else 1
    wide = scale * (random.uniform(0.5, 1.3) if column else random.uniform(0.75, 1.3))
    image = cv2.resize(image, None, fx=wide, fy=scale, interpolation=cv2.INTER_AREA)
    quality = [cv2.IMWRITE_JPEG_QUALITY, random.randint(35, 95)]
    _, jpeg = cv2.imencode(".jpg", np.clip(image, 0, 255).astype(np.uint8), quality)
    decoded = cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE)
    assert decoded is not None
    glyphs = [
        replace(g, x=g.x * wide, y=g.y * scale, width=g.width * wide, height=g.height * scale)
        for g in glyphs
    ]
    return Scene(grey(decoded), glyphs, column)
