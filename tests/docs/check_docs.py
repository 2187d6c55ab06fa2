"""Checks the links and the C of the Markdown files in the repository's root and in docs/. Run it from the root.

A link to a file of ours must lead to one, and its anchor to a heading there.
A ```c block with a main function is built and run; if a ```text block follows at once, that is what it must print.
Any other must be whole lines of a file in tools/examples, but for their common indentation.

usage: check_docs.py COMPILE_COMMAND...   in which {source} and {program} stand for the two paths
"""

import re
import subprocess
import sys
import tempfile
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import SplitResult, unquote, urlsplit

BLOCK = re.compile(r"^ *```c\n(.*?)^ *```\n(?:\n```text\n(.*?)^```$)?", re.MULTILINE | re.DOTALL)
FENCE = re.compile(r"^ *```.*?^ *```$", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"(`+).+?\1")
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)
LINK = re.compile(r'\]\(([^)\s]+)\)|(?:src|href)="([^"]+)"')

# tests/cli/tutorial.sh builds this page's program, in the folder that holds its graph.
TUTORIAL = Path("docs/tutorial.md")


def blank_out(pattern: re.Pattern[str], text: str) -> str:
    """Keeps the line breaks, and the place of all other text."""
    return pattern.sub(lambda match: re.sub(".", " ", match[0]), text)


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them: without punctuation, with hyphens for spaces, and with a number if one is repeated."""
    headings = HEADING.findall(blank_out(FENCE, page.read_text(encoding="utf-8")))
    counts = Counter(re.sub(r"[^\w -]", "", LINK.sub("", heading)).lower().replace(" ", "-") for heading in headings)
    return {f"{anchor}-{i}" if i else anchor for anchor, count in counts.items() for i in range(count)}


def check_link(page: Path, link: SplitResult) -> str | None:
    target = page.parent / unquote(link.path) if link.path else page
    if not target.exists():
        return f"there is no file {link.path}"
    if link.fragment and target.suffix == ".md" and link.fragment not in anchors_of(target):
        return f"{target.name} has no heading for #{link.fragment}"
    return None


def check_program(code: str, expected_output: str | None, command: list[str]) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "program.c"), Path(folder, "program")
        source.write_text(code, encoding="utf-8")
        if subprocess.run([word.format(source=source, program=program) for word in command], check=False).returncode:
            return "it does not compile"
        result = subprocess.run([program], stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if result.returncode:
        return f"it exits with status {result.returncode}"
    if expected_output is not None and result.stdout != expected_output:
        return f"it prints something else:\n{result.stdout}"
    return None


def check_excerpt(code: str) -> str | None:
    length = code.count("\n")
    for example in Path("tools/examples").rglob("*.c"):
        lines = example.read_text(encoding="utf-8").splitlines(keepends=True)
        if any(textwrap.dedent("".join(lines[i : i + length])) == code for i in range(len(lines))):
            return None
    return "it is neither a whole program nor an excerpt of a file in tools/examples"


def check_page(page: Path, text: str, command: list[str]) -> Iterator[tuple[int, str | None]]:
    """Yields the offset of each link and block, with its problem or None."""
    for match in LINK.finditer(blank_out(CODE_SPAN, blank_out(FENCE, text))):
        link = urlsplit(match[1] or match[2])
        if not link.scheme:
            yield match.start(), check_link(page, link)
    if page == TUTORIAL:
        return
    for block in BLOCK.finditer(text):
        code = textwrap.dedent(block[1])
        yield block.start(), check_program(code, block[2], command) if "int main(" in code else check_excerpt(code)


def main(command: list[str]) -> int:
    passed = failed = 0
    for page in sorted([*Path().glob("*.md"), *Path("docs").rglob("*.md")]):
        text = page.read_text(encoding="utf-8")
        for offset, problem in check_page(page, text, command):
            if problem:
                line = text.count("\n", 0, offset) + 1
                print(f"{page}:{line}: {problem}", flush=True)
                failed += 1
            else:
                passed += 1
    print(f"{passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
