"""Adds to an unpacked wheel the licences of the Debian libraries that auditwheel put into it."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

PREFACE = """\
deltalab.libs holds shared libraries from the Debian or Ubuntu packages below. auditwheel changed
only their names and search paths, and each can be replaced by another build of the same library.
`apt-get source NAME=VERSION` fetches a package's source.

"""


def dpkg_query(*arguments: str) -> str:
    return subprocess.check_output(["dpkg-query", *arguments], text=True)


def package_of(library: Path) -> str:
    """By name alone: auditwheel's own list misses what dpkg knows under /lib, not /usr/lib."""
    original = re.sub(r"-[0-9a-f]{8}(?=\.)", "", library.name)
    return dpkg_query("--search", f"*/{original}").partition(": ")[0]


def main(wheel: Path) -> None:
    (metadata,) = wheel.glob("*.dist-info")
    notices = metadata / "licenses" / "third-party"
    packages = sorted({package_of(library) for library in wheel.glob("*.libs/*")})
    for package in packages:
        name = package.partition(":")[0]
        shutil.copyfile(f"/usr/share/doc/{name}/copyright", notices / f"{name}.txt")
    # Debian's notices only point to the texts of the common licences.
    text = "".join(notice.read_text(encoding="utf-8") for notice in notices.iterdir())
    for name in set(re.findall(r"/usr/share/common-licenses/([\w.-]*\w)", text)):
        shutil.copyfile(f"/usr/share/common-licenses/{name}", notices / f"{name}.txt")
    versions = dpkg_query(
        "--show", "--showformat=${source:Package}=${source:Version}\\n", *packages
    )
    (notices / "README.txt").write_text(PREFACE + versions)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
