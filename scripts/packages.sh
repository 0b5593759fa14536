# Sourced by the other scripts: the Debian and Ubuntu packages that they need.

BUILD_PACKAGES=(g++ cmake ninja-build pkg-config ca-certificates libhwy-dev libfast-float-dev
  libeigen3-dev libnlopt-cxx-dev libboost-math-dev libcli11-dev nlohmann-json3-dev libfmt-dev
  libtomlplusplus-dev libminizip-dev libpugixml-dev libmd-dev libutf8proc-dev zlib1g-dev)
TEST_PACKAGES=(ccache git libgtest-dev libgmock-dev libzip-dev python3-dev python3-venv
  fonts-dejavu-core strace)
R_PACKAGES=(r-base-core r-cran-lme4 r-cran-jsonlite r-cran-processx r-cran-ps r-cran-testthat
  r-cran-withr r-cran-tibble r-cran-knitr r-cran-rmarkdown pandoc qpdf)
SANITIZER_PACKAGES=(clang-19 libclang-rt-19-dev llvm-19)
# Debian's npm would displace a Node.js that is already there.
NPM_PACKAGE=()
command -v npm >/dev/null || NPM_PACKAGE=(npm)
BUILD_PACKAGES+=("${NPM_PACKAGE[@]}")

# Libraries of which some systems have no package, or too old a one: pkg-config's name, and the
# oldest version that will do. A copy that was installed from source counts.
declare -A RECENT_LIBRARIES=([libhwy-dev]='libhwy 1.0' [libtomlplusplus-dev]='tomlplusplus 3.0')

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

is_installed() {
  local library oldest
  read -r library oldest <<<"${RECENT_LIBRARIES[$1]:-}"
  if [[ $library ]]; then
    pkg-config --atleast-version="$oldest" "$library" 2>/dev/null
  else
    [[ $(dpkg-query -W -f '${Status}' "$1" 2>/dev/null) == *'ok installed'* ]]
  fi
}

# Fails, and says why, unless apt has a recent enough version of each named library.
require_available() {
  local package offered oldest lacking=''
  for package in "$@"; do
    read -r _ oldest <<<"${RECENT_LIBRARIES[$package]:-}"
    [[ $oldest ]] || continue
    offered=$(LC_ALL=C apt-cache policy "$package" | sed -n 's/^ *Candidate: \([0-9]\)/\1/p')
    if [[ -z $offered ]]; then
      lacking+="  apt has no $package"$'\n'
    elif dpkg --compare-versions "$offered" lt "$oldest"; then
      lacking+="  apt has $package $offered, and deltalab needs $oldest or later"$'\n'
    fi
  done
  [[ $lacking ]] || return 0
  printf 'Nothing was installed, because:\n%sSee "Older systems" in docs/building.md.\n' \
    "$lacking" >&2
  return 1
}

require_python() {
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' && return
  echo "This needs Python 3.11 or later as python3, and that is $(python3 --version)." \
    'See "Older systems" in docs/building.md.' >&2
  return 1
}

# Waits until no other script is installing anything, and holds them off until the caller's subshell
# ends. CI runs several at once.
take_turn() {
  command -v flock >/dev/null || return 0
  exec 9<"${BASH_SOURCE[0]}"
  flock 9
}

# Installs those of the named packages that are missing.
install_packages() (
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. If the next step fails, install what Debian calls: $*" >&2
    return
  fi
  local missing=() package
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]})) || return 0
  take_turn
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq
  require_available "${missing[@]}" || return
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
)

# Makes the Python environment FOLDER, with what the requirements FILE lists.
install_python_tools() (
  local folder=$1 requirements=$2
  take_turn
  [[ -x $folder/bin/pip ]] || { require_python && python3 -m venv "$folder"; } || return
  "$folder/bin/pip" install -q --disable-pip-version-check -r "$requirements"
)

# Installs what package-lock.json lists, unless it is there already.
install_node_tools() (
  take_turn
  [[ node_modules/.package-lock.json -nt package-lock.json ]] ||
    npm ci --ignore-scripts --prefer-offline --no-audit --no-fund --no-update-notifier \
      --loglevel=error >/dev/null
)

# Ubuntu has browsers only as snaps. Without a browser, its tests are skipped and say so.
install_browsers() {
  if grep -qs '^ID=debian' /etc/os-release; then install_packages "$@"; fi
}
