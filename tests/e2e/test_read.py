"""`quayside read`, with the real models, on pictures that the project draws."""

import ctypes
import json
import os
import runpy
import subprocess
from pathlib import Path

import pytest
from PIL import ExifTags, Image, ImageDraw, ImageOps

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "samples"
QUAYSIDE = os.environ.get("QUAYSIDE_BIN", ROOT / "build/quayside")
DRAW = runpy.run_path(str(SAMPLES / "draw.py"))
door, seal = DRAW["door"], DRAW["seal"]
NUMBER = "QSDU4829138"
OTHER = "QSDU2658714"


def run(*arguments):
    return subprocess.run(
        [QUAYSIDE, "read", *arguments], capture_output=True, text=True, timeout=120
    )


def read(*arguments, exit_code=0):
    result = run("--json", *arguments)
    assert result.returncode == exit_code, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def read_pictures(tmp_path):
    def save_and_read(*pictures):
        for index, picture in enumerate(pictures):
            picture.save(tmp_path / f"{index:02}.jpg", quality=80, exif=picture.getexif())
        return read(tmp_path)

    return save_and_read


def containers(line):
    return [(box["number"], box["accepted"]) for box in line["containers"]]


def seals(line):
    return [(found["number"], found["clear"]) for found in line["seals"]]


def centre(region):
    return region["x"] + region["width"] / 2, region["y"] + region["height"] / 2


def test_the_samples_read_as_they_are_named():
    kinds = ("clean", "doubtful", "unmatched")
    lines = read(*(SAMPLES / f"{kind}-{part}.jpg" for kind in kinds for part in ("door", "seal")))
    assert [(Path(line["file"]).stem, containers(line), seals(line)) for line in lines] == [
        ("clean-door", [(NUMBER, True)], []),
        ("clean-seal", [], [("QS4471902", True)]),
        ("doubtful-door", [("QSDU731264", False)], []),
        ("doubtful-seal", [], [("QS4471936", True)]),
        ("unmatched-door", [(OTHER, True)], []),
        ("unmatched-seal", [], [("QS5820417", True)]),
    ]
    box = lines[0]["containers"][0]
    assert (box["size_type"], box["tare"]["kg"], box["max_gross"]["kg"]) == ("45G1", 3750, 32500)
    assert lines[1]["seals"][0]["accepted"] is False


def test_every_layout_is_read(read_pictures):
    layouts = [door(NUMBER, "22R1", layout=layout) for layout in ("line", "stacked", "column")]
    for line in read_pictures(*layouts, layouts[0].rotate(20, expand=True)):
        assert containers(line) == [(NUMBER, True)]
        assert line["containers"][0]["size_type"] == "22R1"


def test_a_mispainted_number_is_reported_as_painted(read_pictures):
    painted = ["QSDU4829139", "QSDU4329138", "OSDU4829138"]
    lines = read_pictures(*(door(number, "45G1") for number in painted))
    assert [containers(line) for line in lines] == [[(number, False)] for number in painted]


def test_a_turned_photo_is_read_and_its_regions_fit_it_as_shown(read_pictures):
    turned = [door(NUMBER, "45G1").rotate(angle, expand=True) for angle in (0, 90, 180, 270, 90)]
    turned[-1].getexif()[ExifTags.Base.Orientation] = 6
    lines = read_pictures(*turned)
    assert [containers(line) for line in lines] == [[(NUMBER, True)]] * 5
    x, y = 0.73, 0.13
    expected = [(x, y), (y, 1 - x), (1 - x, 1 - y), (1 - y, x), (x, y)]
    for line, place in zip(lines, expected, strict=True):
        assert centre(line["containers"][0]["region"]) == pytest.approx(place, abs=0.03)


def test_only_the_nearest_of_two_boxes_is_accepted(read_pictures):
    def yard(scale):
        picture = Image.new("RGB", (2560, 1100), "grey")
        picture.paste(door(OTHER, "22G1").resize((round(1280 * scale), round(1100 * scale))))
        picture.paste(door(NUMBER, "45G1"), (1280, 0))
        return picture

    behind, abreast = read_pictures(yard(0.65), yard(1))
    assert containers(behind) == [(NUMBER, True), (OTHER, False)]
    assert [box["neighbour"] for box in behind["containers"]] == [False, True]
    assert sorted(containers(abreast)) == [(OTHER, False), (NUMBER, False)]


def test_a_seal_is_read_at_any_angle_and_in_faint_print(read_pictures):
    pictures = [seal("ML-VN9066881", angle=angle) for angle in (0, 50, 90, 140, 180, 275)]
    pictures.append(seal("ML-VN9066881", body=(200, 200, 200), ink=(178, 178, 178)))
    assert [seals(line) for line in read_pictures(*pictures)] == [[("MLVN9066881", True)]] * 7


def test_a_barcode_gives_confirms_or_contradicts_the_print(read_pictures):
    alone, confirmed, contradicted = read_pictures(
        seal("", barcode="FX40417755", angle=90),
        seal("HLA4471932", barcode="4471932"),
        seal("HLA4471932", barcode="HLA4471777", angle=40),
    )
    assert seals(alone) == [("FX40417755", True)]
    assert seals(confirmed) == [("HLA4471932", True)]
    assert seals(contradicted) == [("HLA4471777", False)]
    assert contradicted["seals"][0]["runners_up"][0]["number"] == "HLA4471932"


def test_a_qr_code_gives_the_seal(read_pictures):
    rows = """
        1fcb7f 105a41 17595d 174a5d 17515d 105341 1fd57f 001f00 1a6c76 0e986a 13fd8d
        14223b 1ed172 001a2d 1fd0ac 104ba8 174a41 17560f 17451d 105ce1 1fd70c
    """.split()  # noqa: SIM905
    code = Image.new("1", (21, 21))
    code.putdata([bit == "0" for row in rows for bit in f"{int(row, 16):021b}"])
    tag = ImageOps.expand(code.resize((420, 420)).convert("L"), 200, "white").rotate(25)
    assert seals(read_pictures(tag)[0]) == [("FX40417755", True)]


def test_a_picture_of_something_else_gives_nothing(read_pictures):
    menu = Image.new("RGB", (900, 700), "wheat")
    text = "Noodle soup 45.000\nOpen 06:30\nTel 0903 123 456\n2027-01-02"
    ImageDraw.Draw(menu).text((60, 120), text, "black", DRAW["font"](64), spacing=50)
    odd_shapes = [Image.new("RGB", size) for size in ((1, 1), (4000, 9), (30, 3000))]
    for line in read_pictures(menu, Image.effect_noise((640, 480), 60), *odd_shapes):
        assert (line["containers"], line["seals"]) == ([], [])


def test_formats_are_told_by_content(tmp_path):
    picture = door(NUMBER, "45G1").reduce(2)
    picture.convert("RGBA").save(tmp_path / "alpha.png")
    picture.convert("L").save(tmp_path / "grey.png")
    picture.convert("CMYK").save(tmp_path / "print.jpg")
    picture.save(tmp_path / "door.webp")
    # Pillow writes neither of these two.
    vips = ctypes.CDLL("libvips.so.42")
    vips.vips_init(b"test")
    vips.vips_image_new_from_file.restype = ctypes.c_void_p
    source = ctypes.c_void_p(vips.vips_image_new_from_file(bytes(tmp_path / "door.webp"), None))
    for name in ("door.heic", "door.jxl"):
        assert vips.vips_image_write_to_file(source, bytes(tmp_path / name), None) == 0

    files = [file.rename(f"{file}.jpg") for file in sorted(tmp_path.iterdir())]
    assert [containers(line) for line in read(*files)] == [[(NUMBER, True)]] * 6


def test_bad_files_are_named_and_the_rest_are_read(tmp_path):
    good = SAMPLES / "clean-door.jpg"
    (tmp_path / "empty").touch()
    (tmp_path / "drawing").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9"/>')
    (tmp_path / "cut").write_bytes(good.read_bytes()[:9000])
    (tmp_path / "heavy").write_bytes(good.read_bytes().ljust(26 << 20))
    Image.new("1", (8000, 7000)).save(tmp_path / "vast", "PNG")
    reasons = {
        "empty": "empty",
        "drawing": "not a JPEG",
        "cut": "damaged",
        "heavy": "25 MB",
        "vast": "50 megapixels",
        "absent": "No such file",
    }
    *bad, last = read(*(tmp_path / name for name in reasons), good, exit_code=1)
    for line, reason in zip(bad, reasons.values(), strict=True):
        assert reason in line["error"]
        assert (line["containers"], line["seals"]) == ([], [])
    assert containers(last) == [(NUMBER, True)]


def test_people_get_a_short_line_and_an_annotated_copy(tmp_path):
    photo = SAMPLES / "clean-door.jpg"
    result = run("--annotate", tmp_path / "out", photo)
    assert result.stdout == f"{photo}: {NUMBER} 45G1, tare 3750 kg, max gross 32500 kg (accepted)\n"
    around_number = Image.open(tmp_path / "out/clean-door.read.jpg").crop((640, 60, 1240, 200))
    colours = around_number.getcolors(1 << 24)
    assert sum(count for count, (red, green, _) in colours if green > red + 100) > 2000
