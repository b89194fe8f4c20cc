"""Checks that every constant, type and prototype of the released C header is in today's, unchanged.

Usage: header.py RELEASED TODAY
"""

import re
import sys
from pathlib import Path


def declarations(header: Path) -> set[str]:
    """Each definition and declaration of a header that cbindgen wrote, without its layout or its parameters' names."""
    text = re.sub(r"/\*.*?\*/|//[^\n]*", "", header.read_text(), flags=re.DOTALL)
    text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.DOTALL)
    constants = re.findall(r"^#define .*", text, flags=re.MULTILINE)
    text = re.sub(r"^#.*", "", text, flags=re.MULTILINE)
    # A parameter's name ends before a comma or bracket, and follows its type.
    text = re.sub(r"(?<=[\w*])(\s+|(?<=\*))\w+(?=[,)])", "", text)
    # A structure counts as a whole, since a new field changes its size.
    statements = re.findall(r"(?:[^;{]|\{[^}]*\})+;", text)
    return {" ".join(re.findall(r"\w+|\S", item)) for item in constants + statements}


def main() -> None:
    released = declarations(Path(sys.argv[1]))
    lost = sorted(released - declarations(Path(sys.argv[2])))
    if lost:
        sys.exit("\n".join(f"gone from the header, or changed: {item}" for item in lost))
    print(f"The header keeps all {len(released)} released declarations")


if __name__ == "__main__":
    main()
