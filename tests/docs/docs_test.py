"""Checks the manual's links, and that the code in the guides for hosts is in the examples, which are compiled."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

GUIDES = ("getting-started.md", "installing.md", "embedding.md", "c-api.md")
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r'\]\(([^)\s]*)\)|src="([^"]*)"')


def prose_of(page: Path) -> str:
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)$", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    for link in (match[1] or match[2] for match in LINK.finditer(prose_of(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if "://" not in link and not (target.exists() and (not anchor or anchor in anchors_of(target))):
            yield f"{page.name}: the link to {link} leads nowhere"


def words_of(code: str) -> str:
    return " ".join(code.split())


def unquoted_code(page: Path, examples: list[str]) -> Iterator[str]:
    for language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language != "sh" and not any(words_of(code) in example for example in examples):
            yield f"{page.name}: this is in no example:\n{code}"


def main(root: Path) -> int:
    files = (path for path in (root / "examples").rglob("*") if path.is_file())
    examples = [words_of(path.read_text(encoding="utf-8", errors="replace")) for path in files]
    faults = [fault for page in [*root.glob("*.md"), *root.glob("docs/*.md")] for fault in broken_links(page)]
    faults += [fault for name in GUIDES for fault in unquoted_code(root / "docs" / name, examples)]
    print(*faults, f"{len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
