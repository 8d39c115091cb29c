"""The boxes, seals and pictures of the scenarios."""

import io

import draw
from PIL import Image, ImageDraw, ImageFont

from numbers_and_photos import container, jpeg

BOX, BOX_2, BOX_3, BOX_4 = (container(serial) for serial in (11, 2222, 3333, 4044))
SEAL, SEAL_2, SEAL_3, SEAL_4 = "QS4471902", "QS5820417", "QS6930058", "QS7013366"


def recompressed(photo):
    """As a chat app forwards it."""
    image = Image.open(io.BytesIO(photo))
    file = io.BytesIO()
    image.resize((image.width * 3 // 4, image.height * 3 // 4)).save(file, "JPEG", quality=60)
    return file.getvalue()


def stack(front, behind, scale):
    picture = Image.new("RGB", (2560, 1100), "grey")
    picture.paste(draw.door(behind, "45G1").resize((round(1280 * scale), round(1100 * scale))))
    picture.paste(draw.door(front, "45G1"), (1280, 0))
    return jpeg(picture)


def lunch():
    picture = Image.new("RGB", (640, 480), "sienna")
    ImageDraw.Draw(picture).ellipse((120, 60, 520, 420), "ivory")
    return jpeg(picture)


def receipt(*lines):
    picture = Image.new("RGB", (480, 640), "white")
    font = ImageFont.load_default(36)
    ImageDraw.Draw(picture).multiline_text((40, 60), "\n".join(lines), "black", font, spacing=24)
    return jpeg(picture)
