"""Joins this folder's parts into one OpenAPI document, in the file that the argument names."""

import json
import sys
from pathlib import Path
from typing import Any


def joined() -> dict[str, Any]:
    folder = Path(__file__).parent
    document: dict[str, Any] = json.loads((folder / "common.json").read_text())
    for file in sorted(folder.glob("*.json")):
        part = json.loads(file.read_text())
        document["paths"] |= part["paths"]
        document["components"]["schemas"] |= part["components"]["schemas"]
    return document


Path(sys.argv[1]).write_text(json.dumps(joined()))
