#!/usr/bin/env python3
"""Trains the stencil model, which reads container lettering in lines and in columns.

Every fifth photo is held back, to measure the model and to set the reader's thresholds.
"""

# The linter runs without the training libraries.
# mypy: disable-error-code="import-not-found", allow-subclassing-any

import argparse
import random
from pathlib import Path

import cv2
import numpy as np
import torch
from scenes import FONTS, Font, Scene, drawn, load_font, load_photos, rearranged
from torch import Tensor, nn
from torch.nn import functional
from views import CLASSES, View, view

BATCH = 24


def layer(
    inputs: int, outputs: int, kernel: tuple[int, int], stride: tuple[int, int] = (1, 1)
) -> nn.Module:
    padding = (kernel[0] - 1) // 2 * (kernel[0] % 2), kernel[1] // 2
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Stencil(nn.Module):
    """A grey strip 32 pixels high to class scores for every 4 pixels of its length.

    A frame sees only a few glyphs, so the model cannot work out a check digit from the rest.
    """

    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            layer(1, 16, (5, 5), (2, 2)),
            layer(16, 32, (3, 3)),
            layer(32, 64, (3, 3), (2, 2)),
            layer(64, 64, (3, 3)),
            layer(64, 96, (3, 3), (2, 1)),
            layer(96, 160, (4, 1)),
        )
        self.context = nn.ModuleList(layer(160, 160, (1, 5)) for _ in range(2))
        self.classes = nn.Conv2d(160, CLASSES, 1)

    def forward(self, strip: Tensor) -> Tensor:
        def nearby_mean(values: Tensor) -> Tensor:
            columns = values.mean(2, keepdim=True)
            return functional.avg_pool2d(columns, (1, 41), 1, (0, 20), count_include_pad=False)

        # Evens out light and contrast along the strip.
        strip = strip - nearby_mean(strip)
        features = self.shapes(strip / torch.sqrt(nearby_mean(strip * strip) + 9))
        for block in self.context:
            features = features + block(features)
        scores: Tensor = self.classes(features)
        return scores.squeeze(2).transpose(1, 2)


def random_scene(photos: list[Scene], fonts: list[Font]) -> Scene:
    photo = random.choice(photos)
    kind = random.random()
    if kind < 0.015:
        return random.choice([photo for photo in photos if photo.column])
    if kind < 0.40:
        return photo
    if kind < 0.56 and not photo.column:
        return rearranged(photo, column=kind < 0.51)
    return drawn(random.choice(fonts), photo, column=kind < 0.80)


def score(model: Stencil, views: list[View]) -> Tensor:
    """Log chances by strip, frame and class, with cut glyphs forced blank."""
    scores = model(torch.from_numpy(np.stack([each.image for each in views]))[:, None])
    cut = torch.from_numpy(np.stack([each.cut for each in views]))
    blank = torch.tensor([20.0] + [0.0] * (CLASSES - 1))
    return torch.where(cut[..., None], blank, scores).log_softmax(2)


def loss(chances: Tensor, views: list[View], placing_weight: float) -> Tensor:
    spelling = functional.ctc_loss(
        chances.transpose(0, 1),
        torch.tensor([symbol for each in views for symbol in each.text]),
        torch.full((len(views),), chances.shape[1]),
        torch.tensor([len(each.text) for each in views]),
        reduction="sum",
        zero_infinity=True,
    )
    # Knowing where each glyph stands spares CTC its slow start, and keeps its peaks on the glyphs.
    frames = torch.from_numpy(np.stack([each.frames for each in views]))
    placing = functional.nll_loss(chances.transpose(1, 2), frames, reduction="sum")
    return (spelling + placing_weight * placing) / len(views)


def share_right(model: Stencil, views: list[View]) -> float:
    with torch.no_grad():
        paths = score(model, views).argmax(2)
    texts = [[int(symbol) for symbol in path.unique_consecutive() if symbol] for path in paths]
    return sum(text == each.text for text, each in zip(texts, views, strict=True)) / len(views)


def export(model: Stencil, file: Path) -> None:
    torch.onnx.export(
        nn.Sequential(model, nn.Softmax(2)).eval(),
        (torch.zeros(1, 1, 32, 160),),
        file,
        input_names=["strip"],
        dynamic_axes={"strip": {3: "width"}},
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder with labels.csv and its photos")
    parser.add_argument("output", type=Path, help="the ONNX file to write")
    parser.add_argument("--steps", type=int, default=16000)
    args = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    random.seed(1)
    np.random.seed(1)
    torch.manual_seed(1)

    everything = load_photos(args.photos)
    photos = [photo for index, photo in enumerate(everything, 1) if index % 5]
    fonts = [load_font(name) for name in FONTS]
    checks = {
        "held-back photos": [view(photo) for photo in everything[4::5]],
        "drawn columns": [view(drawn(random.choice(fonts), p, True)) for p in everything[4::5]],
    }
    model = Stencil().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 3e-3, args.steps, pct_start=0.08, anneal_strategy="linear"
    )
    for step in range(1, args.steps + 1):
        # Drawing a scene costs more than cutting a view, so each gives two.
        scenes = [random_scene(photos, fonts) for _ in range(BATCH // 2)]
        views = [view(scene) for scene in scenes * 2]
        optimiser.zero_grad()
        torch.autograd.backward(loss(score(model.train(), views), views, 1 if step < 500 else 0.1))
        nn.utils.clip_grad_norm_(model.parameters(), 20)
        optimiser.step()
        schedule.step()
        if step % 500 == 0 or step == args.steps:
            shares = {name: share_right(model.eval(), views) for name, views in checks.items()}
            print(f"step {step}, strips wholly right: {shares}", flush=True)
            export(model, args.output)


if __name__ == "__main__":
    main()
