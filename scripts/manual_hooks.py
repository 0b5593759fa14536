"""What MkDocs needs to know of the manual's own conventions."""

import re


def on_page_markdown(markdown: str, **_: object) -> str:
    """Shows an example file under its name. tests/manual.py describes such blocks."""
    return re.sub(r"^(```\w*) file=(\S+)$", r'\1 title="\2"', markdown, flags=re.MULTILINE)
