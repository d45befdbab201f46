# shellcheck shell=bash
# Shared by the scripts in this folder. Sourcing it moves to the top of the project.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# exclusively NAME COMMAND...: waits for any other script that holds this name, since .ci/run has two side by side.
exclusively() (
  mkdir -p build/locks
  exec 9>"build/locks/$1"
  ! command -v flock >/dev/null || flock 9
  "${@:2}" 9>&-
)

# Installs the Debian packages that are missing. On other systems it names them and goes on.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This step needs your system's equivalents of these Debian packages: $*" >&2
    return
  fi
  local missing=() package as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  exclusively apt "${as_root[@]}" apt-get update -qq
  exclusively apt "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

need_build_packages() {
  need_packages g++ cmake ninja-build python3 libasio-dev libcli11-dev libfmt-dev libspdlog-dev nlohmann-json3-dev doctest-dev \
    robin-map-dev libexpected-dev librapidxml-dev libstb-dev libutfcpp-dev esbuild node-markdown-it libjs-punycode \
    node-dompurify libjs-katex
}

need_sanitizer_packages() {
  need_build_packages
  need_packages clang libclang-rt-dev llvm
}

# Configures a CMake preset and builds the named targets, or all of them.
build_preset() {
  local preset=$1
  shift
  exclusively "$preset" cmake --preset "$preset" --log-level=WARNING >/dev/null
  exclusively "$preset" cmake --build --preset "$preset" ${1:+--target "$@"}
}
