"""An example tells its story, goes on from its save as before, and has the hash of the one in C."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

STORY = (r"path: 15 m\nseen\ndong\n(?:dong\n)?sexton is at x = 6\n(?:dong\n)+"
         r"hash: ([0-9a-f]{16})\n(?:dong\n)+again: \1\n")


def main(language: str, folder: str, c_program: str, libraries: str) -> int:
    def output_of(*command: str) -> str:
        return subprocess.run([*command, "yard.obj", "sexton.xml"], cwd=folder, check=True, text=True,
                              stdout=subprocess.PIPE, env={**os.environ, "LD_LIBRARY_PATH": libraries}).stdout

    told = in_c = output_of(c_program)
    if language == "python":
        told = output_of(sys.executable, "sexton.py")
    if language == "csharp":
        with tempfile.TemporaryDirectory() as scratch:
            program = str(Path(scratch, "Sexton.exe"))
            subprocess.run(["mcs", "-warn:4", "-warnaserror", f"-out:{program}", "Sexton.cs", "Troupe.cs"],
                           cwd=folder, check=True)
            told = output_of("mono", program)
    print(f"In {language}:\n{told}In C:\n{in_c}")
    return 0 if re.fullmatch(STORY, told) and told == in_c else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
