# shellcheck shell=bash
# Shared by the scripts that pack, start and test the editor clients. Sourced after lib.sh, at the project's top.

extension=$PWD/editors/vscode
# Large, and the same for every checkout.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/opengdd-lsp

fail() {
  echo "$*" >&2
  exit 2
}

# conda_program PROGRAM PACKAGE=VERSION [PACKAGE...]: prints the path of a conda-forge program, installing it first if need be.
conda_program() { exclusively conda find_or_install "$@"; }

find_or_install() {
  local prefix=$tools/${2/=/-}
  if [[ ! -x $prefix/bin/$1 ]]; then
    echo "Installing $2 from conda-forge into $prefix" >&2
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}" >&2 || return
  fi
  echo "$prefix/bin/$1"
}

code_server() { conda_program code-server code-server=4.114; }

# Sets EMSCRIPTEN_ROOT, unless it names an Emscripten already.
need_emscripten() {
  [[ -n ${EMSCRIPTEN_ROOT:-} ]] || EMSCRIPTEN_ROOT=$(dirname "$(realpath "$(conda_program emcc emscripten=4.0.9)")")
  export EMSCRIPTEN_ROOT
}

# need_node_modules FOLDER
need_node_modules() { exclusively npm refresh_node_modules "$1"; }

refresh_node_modules() {
  local folder=$1
  [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
    npm --prefix "$folder" ci --ignore-scripts --no-audit --no-fund --loglevel=error
}

# The licence of every npm package that the extension's bundle draws on.
npm_notices() {
  local folder
  npm --prefix "$extension" ls --omit=dev --all --parseable | tail -n +2 | while read -r folder; do
    printf '%s\n\n' "${folder##*/node_modules/}"
    cat "$folder"/[Ll][Ii][Cc][Ee][Nn]*
    printf '\n\n'
  done
}

# The extension's page. It can show pictures only over HTTPS, so they are left out unless OPENGDD_IMAGES_URL says
# where docs/images is published.
extension_page() {
  if [[ -n ${OPENGDD_IMAGES_URL:-} ]]; then
    sed "s|(../../docs/images/|($OPENGDD_IMAGES_URL/|" "$extension/README.md"
  else
    grep -v '^!\[' "$extension/README.md"
  fi
}

# run_vsce FOLDER OPTION...
run_vsce() (
  cd "$1" && "$extension/node_modules/.bin/vsce" package --no-dependencies --allow-missing-repository "${@:2}" >/dev/null
)

# pack_vsix TARGET OUTPUT SERVER [NOTICE...]: the extension for one platform, with that server and its notices.
# For the target `universal`, the server is the folder of the WebAssembly build.
pack_vsix() (
  target=$1 output=$2 server=$3
  shift 3
  need_node_modules "$extension"
  npm --prefix "$extension" run --silent build
  stage=$(mktemp -d)
  trap 'rm -rf "$stage"' EXIT
  mkdir "$stage/bin" "$stage/out"
  cp -r "$extension"/{package.json,media,syntaxes} LICENSE "${@:-THIRD-PARTY-NOTICES.txt}" "$stage"
  extension_page >"$stage/README.md"
  rm "$stage/media/icon.svg"
  cp "$extension"/out/*.{js,css} "$stage/out"
  touch "$stage/.vscodeignore"
  npm_notices >"$stage/THIRD-PARTY-NOTICES-npm.txt"
  if [[ $target == universal ]]; then
    cp "$server"/* "$stage/bin"
    run_vsce "$stage" --out "$output"
  else
    cp "$server" "$stage/bin"
    rm "$stage/out/browser.js"
    npm --prefix "$stage" pkg delete browser
    run_vsce "$stage" --out "$output" --target "$target"
  fi
)

# can_run WHAT PROGRAM...: whether these programs are there. If not, the caller skips WHAT, or CI fails.
can_run() {
  local what=$1 program
  shift
  for program; do
    if ! command -v "$program" >/dev/null; then
      echo "NOT RUN: $what, because $program is not installed." >&2
      [[ ${CI:-} != true ]] || exit 1
      return 1
    fi
  done
}
