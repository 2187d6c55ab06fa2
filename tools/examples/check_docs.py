"""Checks each ```c block in README.md and docs/, from the repository's root.

A block with a main function is built and run; if a ```text block follows at once, that is what it must print.
Any other block must be whole lines of a file in tools/examples, but for their common indentation.

usage: check_docs.py COMPILE_COMMAND...   in which {source} and {program} stand for the two paths
"""

import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

BLOCK = re.compile(r"^ *```c\n(.*?)^ *```\n(?:\n```text\n(.*?)^```$)?", re.MULTILINE | re.DOTALL)


def check_program(code, expected_output, command):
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


def check_excerpt(code):
    length = code.count("\n")
    for example in Path("tools/examples").rglob("*.c"):
        lines = example.read_text(encoding="utf-8").splitlines(keepends=True)
        if any(textwrap.dedent("".join(lines[i : i + length])) == code for i in range(len(lines))):
            return None
    return "it is neither a whole program nor an excerpt of a file in tools/examples"


def main(command):
    passed = failed = 0
    for page in sorted([*Path().glob("README.md"), *Path("docs").rglob("*.md")]):
        text = page.read_text(encoding="utf-8")
        for block in BLOCK.finditer(text):
            code = textwrap.dedent(block[1])
            problem = check_program(code, block[2], command) if "int main(" in code else check_excerpt(code)
            if problem:
                line = text.count("\n", 0, block.start()) + 1
                print(f"{page}:{line}: {problem}", flush=True)
                failed += 1
            else:
                passed += 1
    print(f"{passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
