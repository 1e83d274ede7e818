#!/usr/bin/env python3
"""Writes the tables through which Godot 3 passes its functions. Usage: function_tables.py gdnative_api.json OUT.h"""

import json
import sys
from pathlib import Path
from typing import Any


def table(name: str, part: dict[str, Any], between: str = "") -> str:
    members = "".join(f"    decltype(&::{function['name']}) {function['name']};\n" for function in part["api"])
    return f"struct {name} {{\n    godot_gdnative_api_struct head;\n{between}{members}}};\n"


def main(description: str, header: str) -> None:
    api = json.loads(Path(description).read_text(encoding="utf-8"))
    # The core's type is 0, and the extensions follow in the order of the file.
    number, scripts = next(pair for pair in enumerate(api["extensions"], 1) if pair[1]["name"] == "nativescript")
    extensions = "    unsigned int extension_count;\n    const godot_gdnative_api_struct** extensions;\n"
    Path(header).write_text(
        "#pragma once\n#include <gdnative/gdnative.h>\n#include <nativescript/godot_nativescript.h>\n"
        f"constexpr unsigned int godot_nativescript_type = {number};\n"
        + table("GodotCore", api["core"], extensions) + table("GodotNativeScript", scripts), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
