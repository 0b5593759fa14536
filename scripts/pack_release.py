"""Packs what scripts/build-for has built: pack_release.py TARGET FOLDER. TARGET may be sdist."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from add_licences import declare_licences
from scikit_build_core import build as backend

ROOT = Path(__file__).parent.parent

# With the oldest system that cmake/toolchains names for each.
WHEEL_PLATFORMS = {
    "windows-x64": "win_amd64",
    "linux-x64": "manylinux_2_17_x86_64",
    "linux-arm64": "manylinux_2_17_aarch64",
    "macos-x64": "macosx_13_0_x86_64",
    "macos-arm64": "macosx_13_0_arm64",
}
WHEEL_PYTHONS = {"3.11": "cp311-cp311", "3.12": "cp312-abi3"}


def program_in(build: Path) -> Path:
    return next(path for path in (build / "deltalab.exe", build / "deltalab") if path.exists())


def pack_program(target: str, name: str, work: Path, output: Path) -> None:
    build = ROOT / f"build-{target}"
    folder = work / f"{name}-{target}"
    shutil.copytree(build / "notices", folder / "third-party")
    shutil.copytree(ROOT / "docs", folder / "docs")
    shutil.copy(ROOT / "LICENSE", folder)
    if target == "wasm":
        shutil.copytree(build / "package", folder, dirs_exist_ok=True)
    else:
        shutil.copy(program_in(build), folder)
    kind = "zip" if target.startswith("windows") else "gztar"
    shutil.make_archive(str(output / folder.name), kind, work, folder.name)


def pack_wheel(target: str, python: str, metadata: Path, output: Path) -> None:
    """`metadata` is a .dist-info folder, which is left as it is."""
    build = ROOT / f"build-{target}"
    tree = metadata.parent / python
    package = tree / "deltalab"
    shutil.copytree(ROOT / "python/deltalab", package, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(next((build / "python" / python).glob("_core.[ps]*")), package)
    scripts = tree / f"{metadata.stem}.data/scripts"
    scripts.mkdir(parents=True)
    shutil.copy(program_in(build), scripts)

    info = Path(shutil.copytree(metadata, tree / metadata.name))
    notices = Path(shutil.copytree(build / "notices", info / "licenses/third-party"))
    shutil.copy(ROOT / "LICENSE", info / "licenses")
    declare_licences(info / "METADATA", [notice.stem for notice in notices.iterdir()])
    tag = f"{WHEEL_PYTHONS[python]}-{WHEEL_PLATFORMS[target]}"
    (info / "WHEEL").write_text(f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n")
    subprocess.run([sys.executable, "-m", "wheel", "pack", "-d", output, tree], check=True)


def main(target: str, output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    if target == "sdist":
        backend.build_sdist(str(output))
        return
    with tempfile.TemporaryDirectory() as work:
        metadata = Path(work, backend.prepare_metadata_for_build_wheel(work))
        pack_program(target, metadata.stem, Path(work), output)
        for python in WHEEL_PYTHONS if target in WHEEL_PLATFORMS else ():
            pack_wheel(target, python, metadata, output)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).absolute())
