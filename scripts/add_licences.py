"""Adds to an unpacked wheel the licences of the Debian libraries that auditwheel put into it.

It copies their notices, and makes the wheel's licence field cover everything that has a notice.
"""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

PREFACE = """\
deltalab.libs holds shared libraries from the Debian or Ubuntu packages below. auditwheel changed
only their names and search paths, and each can be replaced by another build of the same library.
`apt-get source NAME=VERSION` fetches a package's source.

"""

CHART_PACKAGES = Path(__file__).parent.parent / "src" / "page" / "web" / "package-lock.json"

# The SPDX names of the licences of each library's code, by the start of its notice's name
# after any "lib". The first that fits counts.
LICENCES = {
    "boost-math": ["BSL-1.0"],
    "cli11": ["BSD-3-Clause"],
    "eigen": ["MPL-2.0"],
    "fast-float": ["MIT"],
    "fmt": ["MIT"],
    "highway": ["Apache-2.0"],
    "hwy": ["Apache-2.0"],
    "json": ["MIT"],
    "md": ["BSD-2-Clause", "BSD-3-Clause", "Beerware", "ISC"],
    "minizip": ["Zlib"],
    "nanobind": ["BSD-3-Clause"],
    "nlohmann-json3": ["MIT"],
    # Debian's shared library is whole. The pinned one lacks the part that is under the LGPL.
    "nlopt0": ["BSD-3-Clause", "LGPL-2.1-or-later", "MIT"],
    "nlopt": ["BSD-3-Clause", "MIT"],
    "pugixml": ["MIT"],
    "robin-map": ["MIT"],
    "tomlplusplus": ["MIT"],
    "utf8proc": ["MIT", "Unicode-DFS-2015"],
    "zlib": ["Zlib"],
}


def licences_of(notice: str) -> list[str]:
    """For a library that is not listed above, SPDX's way of pointing to the notice itself."""
    if notice == "vega":
        packages = json.loads(CHART_PACKAGES.read_bytes())["packages"]
        return [package["license"] for path, package in packages.items() if path]
    name = notice.removeprefix("lib")
    known = (names for start, names in LICENCES.items() if name.startswith(start))
    return next(known, ["LicenseRef-" + re.sub(r"[^A-Za-z0-9.]", "-", notice)])


def licence_expression(notices: Iterable[str]) -> str:
    """For deltalab together with the libraries of these notices."""
    others = {name for notice in notices for name in licences_of(notice)} - {"MIT"}
    return " AND ".join(["MIT", *sorted(others)])


def declare_licences(metadata: Path, notices: Iterable[str]) -> None:
    field = f"License-Expression: {licence_expression(notices)}"
    text = metadata.read_text(encoding="utf-8")
    metadata.write_text(re.sub(r"(?m)^License-Expression: .*", field, text), encoding="utf-8")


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
    declare_licences(metadata / "METADATA", [notice.stem for notice in notices.iterdir()])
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
