"""Made-up container numbers, and photos of them drawn by samples/draw.py."""

import io
import string

import draw

LETTER_VALUES = [value for value in range(10, 39) if value % 11]
VALUES = dict(
    zip(string.digits + string.ascii_uppercase, [*range(10), *LETTER_VALUES], strict=True)
)


def container(serial):
    stem = f"QSDU{(400000 + 137 * serial) % 10**6:06}"
    return stem + str(sum(VALUES[c] << place for place, c in enumerate(stem)) % 11 % 10)


def jpeg(image):
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85)
    return file.getvalue()


def door(number, size_type="45G1", **how):
    return jpeg(draw.door(number, size_type, **how))


def seal(number, **how):
    return jpeg(draw.seal(number, **how))
