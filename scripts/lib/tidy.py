#!/usr/bin/env python3
"""Runs clang-tidy on sources in parallel, and skips each one that has passed before with the same inputs."""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TIDY = "clang-tidy-22"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "troupe" / "tidy"
# Any quoted or bracketed name in a directive, which also covers a file that includes itself through a macro.
INCLUDE = re.compile(rb'^\s*#\s*(?:include|define\s+\w+)\s*["<]([^">\n]+)[">]', re.MULTILINE)
FINDING_START = re.compile(r"^(?=\S.*: (?:error|warning): )", re.MULTILINE)


@dataclass(frozen=True)
class Source:
    path: Path
    flags: tuple[str, ...]
    build: Path


def read_sources(build: Path) -> dict[Path, Source]:
    """Every source that the build compiles, with the flags that bear on its meaning."""
    sources = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(entry["command"])
        path = Path(entry["file"]).resolve()
        sources[path] = Source(path, tuple(word for word in words[1:words.index("-o")] if word != "-Werror"), build)
    return sources


@functools.cache
def content_of(path: Path) -> bytes:
    return path.read_bytes()


def project_inputs(source: Source) -> set[Path]:
    """The source, the project's headers that it can reach, and the settings of clang-tidy that apply to it."""
    folders = [Path(flag[2:]) for flag in source.flags if flag.startswith("-I")]
    found = {source.path}
    pending = [source.path]
    while pending:
        path = pending.pop()
        for name in INCLUDE.findall(content_of(path)):
            candidates = (os.path.normpath(folder / os.fsdecode(name)) for folder in [path.parent, *folders])
            headers = {Path(candidate) for candidate in candidates if os.path.isfile(candidate)} - found
            found |= headers
            pending += headers
    settings = (folder / ".clang-tidy" for folder in source.path.parents if folder.is_relative_to(ROOT))
    return found | {path for path in settings if path.is_file()}


def cache_entry(source: Source, tool_version: str) -> Path:
    """The file that exists if this source has passed. Its name does not depend on where the checkout or build is."""
    def portable(text: str) -> str:
        return text.replace(str(source.build), "<build>").replace(str(ROOT), "<root>")

    inputs = {portable(str(path)): hashlib.sha256(content_of(path)).hexdigest() for path in project_inputs(source)}
    key = [tool_version, portable(str(source.path)), [portable(flag) for flag in source.flags], sorted(inputs.items())]
    return CACHE / hashlib.sha256(json.dumps(key).encode()).hexdigest()


def run_tidy(source: Source, entry: Path) -> str:
    """What is wrong with the source; empty if it passes."""
    started = time.monotonic()
    command = [TIDY, "--quiet", str(source.path), "--", *source.flags]
    done = subprocess.run(command, cwd=source.build, capture_output=True, text=True, errors="replace", check=False)
    verdict = "ok" if done.returncode == 0 else "FAILED"
    print(f"clang-tidy {source.path.relative_to(ROOT)}: {verdict}, {time.monotonic() - started:.0f} s", flush=True)
    if done.returncode != 0:
        return done.stdout or done.stderr or f"{source.path}: error: {TIDY} ended with status {done.returncode}\n"
    entry.touch()
    return ""


def tool_version() -> str:
    """The line with the number alone: the others name the processor."""
    text = subprocess.run([TIDY, "--version"], capture_output=True, text=True, check=True).stdout
    return next(line for line in text.splitlines() if "version" in line)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="a folder with compile_commands.json")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()

    known = read_sources(arguments.build.resolve())
    paths = [path.resolve() for path in arguments.files]
    reports = [f"{path}: error: no target compiles this file\n" for path in paths if path not in known]
    version = tool_version()
    entries = {known[path]: cache_entry(known[path], version) for path in paths if path in known}
    stale = {source: entry for source, entry in entries.items() if not entry.exists()}

    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        reports += pool.map(run_tidy, stale.keys(), stale.values())
    # A finding in a header comes once for each source that includes it.
    findings = dict.fromkeys(finding for report in reports for finding in FINDING_START.split(report) if finding)
    print("".join(findings).replace(f"{ROOT}/", ""), end="")
    print(f"clang-tidy: {len(stale)} checked, {len(entries) - len(stale)} unchanged, {len(findings)} findings")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
