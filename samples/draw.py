#!/usr/bin/env python3
"""Draws container doors and seals. Run it to redraw the samples in this folder."""

import random
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageFont

Colour = tuple[int, int, int]

WHITE: Colour = (240, 240, 235)
BLACK: Colour = (25, 25, 25)
STEEL: Colour = (165, 170, 175)
RUST: Colour = (115, 62, 32)
BLUE: Colour = (28, 74, 128)
RED: Colour = (140, 44, 38)
GREEN: Colour = (32, 98, 72)
YELLOW: Colour = (240, 200, 40)
POUNDS_PER_KG = 2.20462


def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype("DejaVuSans-Bold.ttf", size)


def shade(colour: Colour, factor: float) -> Colour:
    red, green, blue = (min(255, round(channel * factor)) for channel in colour)
    return red, green, blue


def door(
    number: str,
    size_type: str,
    *,
    paint: Colour = BLUE,
    layout: str = "line",
    rusted_check_digit: bool = False,
    max_gross_kg: int = 32500,
    tare_kg: int = 3750,
) -> Image.Image:
    """A pair of doors. `layout` sets the number on one `line`, `stacked` or in a `column`."""
    image = Image.new("RGB", (1280, 1100), (196, 210, 222))
    pen = ImageDraw.Draw(image)
    _draw_doors(pen, paint)
    if layout == "column":
        for row, symbol in enumerate(number[:10]):
            top = 110 + 62 * row + (30 if row > 3 else 0)
            pen.text((1160, top), symbol, WHITE, font(54), anchor="mm")
        check_digit = (1160, 785)
        pen.text((900, 110), size_type, WHITE, font(54), anchor="lm")
    else:
        owner_at, row = ((830, 105), 175) if layout == "stacked" else ((660, 140), 140)
        pen.text(owner_at, number[:4], WHITE, font(54), anchor="lm")
        pen.text((1125, row), number[4:10], WHITE, font(54), anchor="rm")
        check_digit = (1175, row)
        pen.text((900, row + 75), size_type, WHITE, font(54), anchor="lm")
    _draw_check_digit(pen, check_digit, number[10:], rusted_check_digit)
    _draw_weights(pen, max_gross_kg, tare_kg)
    return _finish(image)


def seal(
    number: str, *, body: Colour = YELLOW, ink: Colour = BLACK, angle: float = 8, barcode: str = ""
) -> Image.Image:
    """A close-up of a bolt seal, turned anticlockwise by `angle` degrees."""
    image = Image.new("RGB", (960, 960), BLUE)
    pen = ImageDraw.Draw(image)
    pen.rectangle((90, 0, 190, 960), STEEL)
    pen.rectangle((0, 300, 420, 660), shade(STEEL, 0.7))

    bolt = Image.new("RGBA", image.size)
    pen = ImageDraw.Draw(bolt)
    pen.rounded_rectangle((70, 455, 300, 505), 20, shade(STEEL, 1.25))
    pen.rounded_rectangle((50, 425, 110, 535), 18, body)
    pen.rounded_rectangle((250, 375, 890, 585), 40, body, shade(body, 0.7), 6)
    if barcode:
        _draw_code_39(pen, (570, 425), barcode)
    else:
        pen.text((570, 425), "QUAYSIDE", ink, font(34), anchor="mm")
    size = min(84, round(84 * 560 / max(1, font(84).getlength(number))))
    pen.text((570, 505), number, ink, font(size), anchor="mm")
    bolt = bolt.rotate(angle, Image.Resampling.BICUBIC)
    image.paste(bolt, mask=bolt)
    return _finish(image)


def _draw_doors(pen: ImageDraw.ImageDraw, paint: Colour) -> None:
    pen.rectangle((30, 30, 1250, 1060), shade(paint, 0.7))
    for left in (55, 645):
        pen.rectangle((left, 55, left + 580, 1035), paint)
        for top in (315, 700, 880):
            pen.rectangle((left + 15, top, left + 565, top + 22), shade(paint, 0.85))
    for x in (200, 470, 866):
        pen.rectangle((x - 8, 290 if x > 640 else 40, x + 8, 1050), STEEL)
        pen.rounded_rectangle((x, 800, x + 130, 820), 8, shade(STEEL, 0.85))


def _draw_check_digit(
    pen: ImageDraw.ImageDraw, centre: tuple[int, int], digit: str, rusted: bool
) -> None:
    x, y = centre
    pen.rectangle((x - 28, y - 34, x + 28, y + 34), outline=WHITE, width=3)
    pen.text(centre, digit, WHITE, font(54), anchor="mm")
    if not rusted:
        return
    pen.ellipse((x - 40, y - 50, x + 44, y + 52), RUST)
    chance = random.Random(1)
    for _ in range(160):
        left, top = x + chance.randint(-42, 36), y + chance.randint(-52, 60)
        size = chance.randint(5, 16)
        pen.ellipse((left, top, left + size, top + size), shade(RUST, chance.uniform(0.8, 1.2)))


def _draw_weights(pen: ImageDraw.ImageDraw, max_gross_kg: int, tare_kg: int) -> None:
    rows = (("MAX. GROSS", max_gross_kg), ("TARE", tare_kg), ("NET", max_gross_kg - tare_kg))
    for row, (label, kg) in enumerate(rows):
        top = 385 + 105 * row
        pounds = round(kg * POUNDS_PER_KG / 10) * 10
        pen.text((660, top), label, WHITE, font(26), anchor="lm")
        pen.text((1100, top), f"{kg:,} KG", WHITE, font(32), anchor="rm")
        pen.text((1100, top + 44), f"{pounds:,} LB", WHITE, font(32), anchor="rm")


def _draw_code_39(pen: ImageDraw.ImageDraw, centre: tuple[int, int], text: str) -> None:
    """A symbol's place in its ten picks two wide bars of five, and the ten picks the wide gap."""
    symbols = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-. *"
    wide_bars = ("04", "14", "01", "24", "02", "12", "34", "03", "13", "23")
    x = centre[0] - 39 * (len(text) + 2) // 2
    for symbol in f"*{text}*":
        ten, place = divmod(symbols.index(symbol), 10)
        for bar in range(5):
            width = 6 if str(bar) in wide_bars[place] else 3
            pen.rectangle((x, centre[1] - 35, x + width - 1, centre[1] + 35), BLACK)
            x += width + (6 if bar == (ten + 1) % 4 else 3)


def _finish(image: Image.Image) -> Image.Image:
    """Says on the picture's face that it is no photo."""
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, image.height - 40, image.width, image.height), BLACK)
    pen.text((16, image.height - 20), "Drawn sample, not a photo", WHITE, font(22), anchor="lm")
    return image.filter(ImageFilter.GaussianBlur(0.7))


def main() -> None:
    samples = {
        "first-door": door("QSDU9183420", "45G1"),
        "first-seal": seal("QS3308125"),
        "readme-door": door("QSDU5234371", "45G1", paint=GREEN),
        "readme-seal": seal("QS6194053"),
        "clean-door": door("QSDU4829138", "45G1"),
        "clean-seal": seal("QS4471902"),
        "doubtful-door": door("QSDU7312642", "45G1", paint=RED, rusted_check_digit=True),
        "doubtful-seal": seal("QS4471936", angle=-14),
        "unmatched-door": door(
            "QSDU2658714", "22G1", paint=GREEN, max_gross_kg=30480, tare_kg=2180
        ),
        "unmatched-seal": seal("QS5820417", body=WHITE, angle=20),
    }
    for name, image in samples.items():
        image.save(Path(__file__).with_name(f"{name}.jpg"), quality=75, optimize=True)


if __name__ == "__main__":
    main()
