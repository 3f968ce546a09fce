# shellcheck shell=bash
# Sourced by each check. It moves to the checkout and makes $scratch, a folder outside it that is
# removed at the end.
set -euo pipefail

root=$(dirname -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")")
cd "$root"
# shellcheck source=third_party/packages.sh
source third_party/packages.sh

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$scratch/log" 2>&1 && return
    cat "$scratch/log" >&2
    fail "$*"
}

# need PACKAGES... installs them, and those of the build. Checks that run at once take turns.
need() {
    {
        flock 3
        install_missing "${build_packages[@]}" git=git ninja-build=ninja "$@" 3<&-
    } 3<"$root/.ci/common.sh"
}

# configure FOLDER [OPTIONS...] sets up a build of the checkout in which warnings are errors.
configure() {
    quietly cmake -S "$root" -G Ninja -DSW_WERROR=ON -B "$@"
}

# compile FOLDER [TARGETS...]
compile() {
    quietly ninja -j "$jobs" -C "$@"
}

# files PATTERNS... lists the project's files, each ended by a NUL.
files() {
    git ls-files -z --cached --others --exclude-standard -- "$@"
}

# expect PATTERN COMMAND... runs a command, which must succeed and print a line that matches.
expect() {
    quietly "${@:2}"
    grep -qE -- "$1" "$scratch/log" || fail "${*:2} did not print '$1' but: $(cat "$scratch/log")"
}

# snippet LANGUAGE N prints the Nth such block of the library's manual.
snippet() {
    awk -v fence="\`\`\`$1" -v wanted="$2" \
        '/^```$/ { on = 0 } on; $0 == fence && ++seen == wanted { on = 1 }' "$root"/docs/{library,games,light,scenes}.md
}
