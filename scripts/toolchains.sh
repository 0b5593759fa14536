# Sourced after packages.sh: the compilers, emulators and Pythons for other systems. What Debian
# lacks comes from conda-forge or PyPI, and is kept in $TOOLCHAINS for all clones.

TOOLCHAINS=${DELTALAB_TOOLCHAINS:-${XDG_CACHE_HOME:-$HOME/.cache}/deltalab}
EMSCRIPTEN_VERSION=4.0.9
MINGW_VERSION=15.2.0
ZIG_VERSION=0.17.1
GECKODRIVER_VERSION=0.37.1
# A wheel for the first, and one for the second and all later.
PYTHON_VERSIONS=(3.11 3.12)
declare -A CONDA_PLATFORMS=([windows-x64]=win-64 [linux-x64]=linux-64 [linux-arm64]=linux-aarch64
  [macos-x64]=osx-64 [macos-arm64]=osx-arm64)

# Makes $TOOLCHAINS/NAME from the remaining arguments of `micromamba create`, unless it is there.
install_from_conda() {
  local folder=$TOOLCHAINS/$1
  [[ -e $folder/installed ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "This needs micromamba on the PATH, to install $1 from conda-forge." >&2
    return 1
  fi
  echo "Installing $1" >&2
  rm -rf "$folder"
  micromamba create -y -q -p "$folder" --override-channels -c conda-forge "${@:2}" >/dev/null &&
    touch "$folder/installed"
}

# Each of these also sets what the target's CMake toolchain needs.
install_emscripten() {
  local name=emscripten-$EMSCRIPTEN_VERSION
  install_from_conda "$name" "emscripten=$EMSCRIPTEN_VERSION"
  export EMSCRIPTEN=$TOOLCHAINS/$name/lib/$name EMSDK_PYTHON=$TOOLCHAINS/$name/bin/python
}

# Debian 12's is GCC 12.2, which garbles a path that is not in ASCII.
install_mingw() {
  install_from_conda "mingw-$MINGW_VERSION" "gxx_impl_win-64=$MINGW_VERSION"
  install_packages mingw-w64-common # for the runtime's licence, which conda-forge's lacks
  PATH=$TOOLCHAINS/mingw-$MINGW_VERSION/bin:$PATH
}

install_zig() {
  local folder=$TOOLCHAINS/zig-$ZIG_VERSION
  export ZIG=$folder/ziglang/zig
  [[ -x $ZIG ]] ||
    build/venv/bin/pip install -q --disable-pip-version-check --target "$folder" "ziglang==$ZIG_VERSION"
}

# Both browsers, and what Selenium drives them with.
install_browser_drivers() {
  install_browsers chromium chromium-driver firefox-esr
  install_from_conda "geckodriver-$GECKODRIVER_VERSION" "geckodriver=$GECKODRIVER_VERSION"
  PATH=$PATH:$TOOLCHAINS/geckodriver-$GECKODRIVER_VERSION/bin
}

# Sets PYTHONS to the folders of TARGET's own Pythons, whose headers its wheels are built with.
install_pythons() {
  local target=$1 version
  PYTHONS=()
  for version in "${PYTHON_VERSIONS[@]}"; do
    install_from_conda "python-$version-$target" --platform "${CONDA_PLATFORMS[$target]}" \
      --no-deps --no-pyc "python=$version"
    PYTHONS+=("$TOOLCHAINS/python-$version-$target")
  done
}
