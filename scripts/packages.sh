# Sourced by the other scripts: the Debian and Ubuntu packages that they need.

BUILD_PACKAGES=(g++ cmake ninja-build pkg-config ca-certificates libhwy-dev librandom123-dev
  libeigen3-dev libnlopt-cxx-dev libboost-math-dev libcli11-dev nlohmann-json3-dev libfmt-dev
  libtomlplusplus-dev libcsv-dev libzip-dev libpugixml-dev libmd-dev libutf8proc-dev zlib1g-dev)
TEST_PACKAGES=(ccache git libgtest-dev libgmock-dev python3-dev python3-venv fonts-dejavu-core)
SANITIZER_PACKAGES=(clang-19 libclang-rt-19-dev llvm-19)
# Debian's npm would displace a Node.js that is already there.
command -v npm >/dev/null || BUILD_PACKAGES+=(npm)

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. If the next step fails, install what Debian calls: $*" >&2
    return
  fi
  local missing=() package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *'ok installed'* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Makes the Python environment FOLDER, with what the requirements FILE lists.
install_python_tools() {
  local folder=$1 requirements=$2
  [[ -x $folder/bin/pip ]] || python3 -m venv "$folder"
  "$folder/bin/pip" install -q --disable-pip-version-check -r "$requirements"
}
