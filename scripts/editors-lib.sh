# shellcheck shell=bash
# Shared by the scripts that pack, start and test the editor clients. Sourced after lib.sh, at the project's top.

extension=$PWD/editors/vscode
# Large, and the same for every checkout.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/opengdd-lsp

fail() {
  echo "$*" >&2
  exit 2
}

# conda_program PROGRAM PACKAGE=VERSION: prints the path of a conda-forge program, installing it first if need be.
conda_program() {
  local prefix=$tools/${2/=/-}
  if [[ ! -x $prefix/bin/$1 ]]; then
    echo "Installing $2 from conda-forge into $prefix" >&2
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$2" >&2 || return
  fi
  echo "$prefix/bin/$1"
}

code_server() { conda_program code-server code-server=4.114; }

need_node_modules() {
  [[ $extension/node_modules/.package-lock.json -nt $extension/package-lock.json ]] ||
    npm --prefix "$extension" ci --ignore-scripts --no-audit --no-fund --loglevel=error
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

# pack_vsix TARGET OUTPUT SERVER [NOTICE...]: the extension for one platform, with that server and its notices.
pack_vsix() (
  target=$1 output=$2 server=$3
  shift 3
  need_node_modules
  npm --prefix "$extension" run --silent build
  stage=$(mktemp -d)
  trap 'rm -rf "$stage"' EXIT
  mkdir "$stage/bin" "$stage/out"
  cp -r "$extension"/{package.json,README.md,media,syntaxes} LICENSE "${@:-THIRD-PARTY-NOTICES.txt}" "$stage"
  cp "$extension"/out/*.js "$stage/out"
  cp "$server" "$stage/bin"
  touch "$stage/.vscodeignore"
  npm_notices >"$stage/THIRD-PARTY-NOTICES-npm.txt"
  cd "$stage" &&
    "$extension/node_modules/.bin/vsce" package --no-dependencies --allow-missing-repository \
      --target "$target" --out "$output" >/dev/null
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
