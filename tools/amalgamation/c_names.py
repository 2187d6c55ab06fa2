"""Finds the names that a C file declares outside its functions, and renames them.

It reads the text as it is written, with every branch of each #if. So it does not see a name that a macro pastes together.
"""
import re
from dataclasses import dataclass, field
from typing import Iterator

TOKEN = re.compile(
    r"""/\*.*?\*/ | //[^\n]* | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | \#[ ]*include[ ]*<[^>\n]*>
      | \.?\d(?:[eEpP][+-]|[\w.])* | \w+ | -> | \.\.\. | \\\n | \n | \S""",
    re.VERBOSE | re.DOTALL,
)
NAME = re.compile(r"[A-Za-z_]\w*")
MACRO_OR_ATTRIBUTE = re.compile(r"[A-Z][A-Z0-9_]*|_\w+")
OPENERS, CLOSERS = ("(", "[", "{"), (")", "]", "}")
TAG_KEYWORDS = ("struct", "union", "enum")
WITHOUT_LINKAGE = {"static", "typedef", "AG_INLINE"}


@dataclass
class Declared:
    private: set[str] = field(default_factory=set)  # statics, types, tags and enum values
    linked: set[str] = field(default_factory=set)  # functions and variables that other files can refer to
    macros: set[str] = field(default_factory=set)


@dataclass
class Group:
    """What stands between a pair of brackets."""

    opener: str
    items: list["str | Group"]


Item = str | Group


def code_words(text: str) -> Iterator[str]:
    """Yields the tokens that are neither a comment nor a part of a directive."""
    in_directive = False
    for word in TOKEN.findall(text):
        if word == "\n" or word.startswith("#"):
            in_directive = word != "\n"
        elif not in_directive and not word.startswith(("/*", "//")):
            yield word


def nest(words: Iterator[str]) -> list[Item]:
    items: list[Item] = []
    for word in words:
        if word in CLOSERS:
            break
        items.append(Group(word, nest(words)) if word in OPENERS else word)
    return items


def opens(item: Item, opener: str) -> bool:
    return isinstance(item, Group) and item.opener == opener


def without_macro_calls(items: list[Item]) -> list[Item]:
    kept: list[Item] = []
    for item in items:
        if opens(item, "(") and kept and isinstance(kept[-1], str) and MACRO_OR_ATTRIBUTE.fullmatch(kept[-1]):
            kept.pop()
        else:
            kept.append(item)
    return kept


def split(items: list[Item], separator: str) -> Iterator[list[Item]]:
    """Splits at the separator, and at the body of a function, which it leaves out."""
    part: list[Item] = []
    for item in items:
        is_body = opens(item, "{") and bool(part) and opens(part[-1], "(") and "=" not in part
        if item == separator or is_body:
            yield part
            part = []
        else:
            part.append(item)
    yield part


def tags_and_values(items: list[Item]) -> Iterator[str]:
    """Yields the tags of the structs, unions and enums that are defined here, and the enums' values."""
    for index, body in enumerate(items):
        before = items[max(index - 2, 0) : index]
        if not isinstance(body, Group) or body.opener != "{" or not any(word in TAG_KEYWORDS for word in before):
            continue
        if isinstance(before[-1], str) and before[-1] not in TAG_KEYWORDS:
            yield before[-1]
        if "enum" in before:
            values = split(without_macro_calls(body.items), ",")
            yield from (value[0] for value in values if value and isinstance(value[0], str))
        else:
            yield from tags_and_values(body.items)


def declarator_name(items: list[Item]) -> str | None:
    """Returns `name` for `int name`, `int name[2] = {0}`, `int name(void)` or `int (*name)(void)`."""
    name, previous = None, None
    for item in items:
        if isinstance(item, Group) and item.opener == "(" and item.items[:1] == ["*"]:
            return declarator_name(item.items)
        if item == "=" or opens(item, "(") or opens(item, "["):
            break
        is_name = isinstance(item, str) and NAME.fullmatch(item) and previous not in TAG_KEYWORDS
        name, previous = (str(item) if is_name else None), item
    return name


def find_declared(text: str) -> Declared:
    declared = Declared(macros=set(re.findall(r"^# *define (\w+)", text, re.MULTILINE)))
    for declaration in split(without_macro_calls(nest(code_words(text))), ";"):
        declared.private.update(tags_and_values(declaration))
        is_private = any(word in declaration for word in WITHOUT_LINKAGE)
        names = filter(None, map(declarator_name, split(declaration, ",")))
        (declared.private if is_private else declared.linked).update(names)
    return declared


def is_member(words: list[str], index: int, enclosing: list[str]) -> bool:
    """Whether the name at `index` is that of a struct's member. `enclosing` is as in `rename`."""
    before, after = words[index - 1], words[index + 1]
    if before in (".", "->"):
        return True
    if enclosing[-1] == "offsetof":
        return before == ","
    if enclosing[-2:] == ["struct", "("]:
        return words[index - 2 : index] == ["(", "*"]
    return enclosing[-1] == "struct" and after in (";", ",", "[", ":") and before != ":"


def rename(text: str, new_names: dict[str, str], pasting_macros: set[str]) -> str:
    """Renames all but members, and the first arguments of `pasting_macros`, which are only parts of names."""
    tokens = [token for token in TOKEN.finditer(text) if not token[0].startswith(("/*", "//", "\n", "\\"))]
    words = [token[0] for token in tokens] + ["", ""]
    enclosing = [""]  # for each open bracket: "struct", "offsetof", or the bracket itself
    parts, copied = [], 0
    for index, token in enumerate(tokens):
        word, before = token[0], [words[index - 2], words[index - 1]]
        if word == "{" and {"struct", "union"} & set(before):
            enclosing.append("struct")
        elif word in OPENERS:
            enclosing.append("offsetof" if before[1] == "offsetof" else word)
        elif word in CLOSERS:
            enclosing.pop()
        elif word in new_names and not is_member(words, index, enclosing):
            if before[0] not in pasting_macros or before[1] != "(":
                parts += [text[copied : token.start()], new_names[word]]
                copied = token.end()
    return "".join(parts) + text[copied:]


def find_pasting_macros(text: str) -> set[str]:
    """Returns the macros that paste their first argument to something."""
    definitions = re.findall(r"^# *define (\w+)\((\w+)((?:\\\n|.)*)", text, re.MULTILINE)
    return {name for name, first, rest in definitions if re.search(rf"\b{first} *##|## *{first}\b", rest)}
