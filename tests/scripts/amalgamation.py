"""The amalgamation of a small library whose files clash in every way compiles, and each name keeps its meaning."""
import subprocess
import sys
import tempfile
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "tools/amalgamation/amalgamate.py"

CLASHING_SOURCE = """
#include "base/shared.h"
#include <stddef.h>
#define SIZE {n}
#define PASTED(part) ag_##part##_of_all()
enum colour {{ RED = {n}, GREEN }};
typedef struct pair {{ int count, total[SIZE]; int (*scale)(int); enum {{ INNER = {n} }} kind; }} pair;
typedef int (*action)(int);
static int total;
static const int first = {n}, second[] = {{{n}}};
static int scale(int value) {{ return value * SIZE; }}
static int count(void) {{ return {n}; }}
int ag_{name}(void) {{
    const action act = scale;
    const pair both = {{.count = count(), .scale = act}};
    const ag_shared shared = {{.total = {n}}}, *at = &shared;
    const enum colour colour = RED;
    total += {n}; /* total */
    return total == {n} && both.scale(both.count) == {n} * {n} && at->total == {n} && colour == {n} && INNER == {n} &&
           first == second[0] && offsetof(ag_shared, total) == 0 && PASTED(count) == 7 && sizeof "total" == 6;
}}
"""

FILES = {
    "include/animgraph/animgraph.h": "int ag_a(void), ag_b(void), ag_c(void), ag_d(void), ag_e(void), ag_f(void);\n",
    "src/base/shared.h": """#ifndef AG_BASE_SHARED_H
#define AG_BASE_SHARED_H
#include <animgraph/animgraph.h>
typedef struct ag_shared { int total; } ag_shared;
static inline int ag_count_of_all(void) { return 7; }
#endif
""",
    "src/one/a.c": CLASHING_SOURCE.format(name="a", n=2),
    "src/two/a.c": CLASHING_SOURCE.format(name="b", n=3),
    # Headers that clash with each other, and with source files that do not include them.
    "src/one/own.h": "#define SIZE 4\nstatic inline int count(void) { return SIZE; }\n",
    "src/two/own.h": "enum { SIZE = 5 };\nstatic inline int count(void) { return SIZE; }\n",
    "src/one/c.c": '#include "one/own.h"\nint ag_c(void) { return count() == 4 && SIZE == 4; }\n',
    "src/two/d.c": '#include "two/own.h"\nint ag_d(void) { return count() == 5 && SIZE == 5; }\n',
    # A header that depends on a macro of the file that includes it.
    "src/base/wide.h": "#if defined(AG_WIDE)\nenum { LANES = 8 };\n#else\nenum { LANES = 1 };\n#endif\n",
    "src/one/kernel.h": '#include "base/wide.h"\nstatic int lanes(void) { return LANES; }\n',
    "src/one/e.c": '#define AG_WIDE\n#include "one/kernel.h"\nint ag_e(void) { return lanes() == 8; }\n',
    "src/one/f.c": '#include "one/kernel.h"\nint ag_f(void) { return lanes() == 1; }\n',
    "out/main.c": """#include "animgraph.h"
#include <stdio.h>
int main(void) { printf("%d%d%d%d%d%d", ag_a(), ag_b(), ag_c(), ag_d(), ag_e(), ag_f()); }
""",
}

with tempfile.TemporaryDirectory() as folder:
    root = Path(folder)
    for name, text in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        # Git checks files out with CRLF on Windows.
        (root / name).write_bytes(text.replace("\n", "\r\n" if "two" in name else "\n").encode())
    subprocess.run([sys.executable, "-B", SCRIPT, root, root / "out"], check=True)
    subprocess.run(["cc", "-Wall", "-Werror", "main.c", "animgraph.c", "-o", "main"], cwd=root / "out", check=True)
    assert subprocess.check_output(root / "out/main") == b"111111"
    result = (root / "out/animgraph.c").read_text()
    assert "total__one_a += 2; /* total */" in result, "a name that clashes gets its file's, and a comment stays"
    assert "const ag_shared shared" in result, "other names stay"
