"""Shows that each layering rule can fail, on a small made-up project."""

import tempfile
import unittest
from pathlib import Path

from layering import find_faults, read_modules

MODULES = {
    "core": "ground fmt::fmt",
    "nav": "faculties troupe::core",
    "motion": "faculties troupe::core troupe::nav",
    "bake": "plugins troupe::core Recast::Recast",
}
FILES = {
    "include/troupe/core/math.h": "#include <cmath>",
    "include/troupe/nav/path.h": "#include <troupe/core/math.h>",
    "src/nav/search.h": "",
    "src/nav/search.cpp": '#include "search.h"\n#include <fmt/core.h>\n#include <evaluate.h>',
    "src/bake/bake.cpp": "#include <recastnavigation/Recast.h>",
}


def faults_with(modules: dict[str, str] | None = None, files: dict[str, str] | None = None) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in (FILES | (files or {})).items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, encoding="utf-8")
        module_list = "\n".join(f"{name} {rest}" for name, rest in (MODULES | (modules or {})).items())
        return "\n".join(find_faults(Path(folder), read_modules(module_list)))


class LayeringTest(unittest.TestCase):
    def test_a_sound_project_passes(self) -> None:
        self.assertEqual(faults_with(), "")

    def test_a_higher_group(self) -> None:
        for target in ("troupe::bake", "troupe_bake"):
            self.assertIn("nav uses bake", faults_with({"nav": f"faculties troupe::core {target}"}))

    def test_an_unknown_group(self) -> None:
        self.assertIn("unknown group", faults_with({"nav": "facilities troupe::core"}))

    def test_a_circle(self) -> None:
        self.assertIn("circle", faults_with({"nav": "faculties troupe::core troupe::motion"}))

    def test_a_heavy_library_beneath_the_plugins(self) -> None:
        for library in ("assimp::assimp", "Embree::Embree", "Recast::Recast", "/usr/lib/liblua5.4.so"):
            self.assertIn(f"world links {library}", faults_with({"world": f"world {library}"}))
        self.assertIn("only plug-ins", faults_with(files={"src/nav/a.cpp": "#include <embree3/rtcore.h>"}))

    def test_an_undeclared_module(self) -> None:
        for file in ("src/core/a.cpp", "include/troupe/core/a.h"):
            self.assertIn(f"{file}:2: troupe/nav", faults_with(files={file: "\n#  include <troupe/nav/path.h>"}))

    def test_a_private_header_of_another_module(self) -> None:
        self.assertIn("not a public header", faults_with(files={"src/motion/a.cpp": '#include "../nav/search.h"'}))

    def test_a_public_header_that_shows_too_much(self) -> None:
        for name in ("<fmt/core.h>", "<unistd.h>", '"../../../src/nav/search.h"'):
            self.assertIn("neither standard", faults_with(files={"include/troupe/nav/a.h": f"#include {name}"}))

    def test_a_folder_that_is_no_module(self) -> None:
        self.assertIn("stray belongs to no module", faults_with(files={"src/stray/a.cpp": ""}))


if __name__ == "__main__":
    unittest.main()
