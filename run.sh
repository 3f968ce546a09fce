#!/usr/bin/env bash
# ./run.sh [ARGS]       install what is missing, build build/spriteswarm, run it with ARGS
# ./run.sh build        build it and the example build/instancing, and stop
# ./run.sh test         build, then run every test; further arguments go to ctest
# ./run.sh build-web    build it for the browser, as build-web/site; further arguments go to cmake
# ./run.sh web [PORT]   the same, then serve that on 127.0.0.1, at PORT or 8000
# macOS runs this with bash 3.2, and before 12.3 its readlink has no -f.
set -euo pipefail

script=$0
while [[ -L $script ]]; do
    link=$(readlink -- "$script")
    [[ $link == /* ]] || link=$(dirname -- "$script")/$link
    script=$link
done
root=$(CDPATH='' cd -P -- "$(dirname -- "$script")" && pwd)
build=$root/build
log=$build/run.log
site=$root/build-web/site
# shellcheck source=third_party/packages.sh
source "$root/third_party/packages.sh"

build_site() {
    if uses_apt; then
        install_missing "${web_packages[@]}" || echo "Trying to build without them." >&2
    fi
    echo "Building the site in $site" >&2
    "$root/web/build.sh" "$@" && return
    echo "run.sh: the build failed." >&2
    uses_apt || advise_web_packages
    exit 1
}

goal=${1-}
if [[ $goal == build-web ]]; then
    shift
    build_site "$@"
    exit
elif [[ $goal == web ]]; then
    port=${2-8000}
    if (($# > 2)) || [[ ! $port =~ ^[0-9]{1,5}$ ]] || ((10#$port > 65535)); then
        echo "run.sh: web takes only a port, from 0 (any that is free) to 65535" >&2
        exit 2
    fi
    build_site
    exec python3 -u -m http.server --bind 127.0.0.1 --directory "$site" "$port" # it prints the address
fi

packages=("${build_packages[@]}")
options=(-DCMAKE_BUILD_TYPE=Release)
targets=(spriteswarm_program)
if [[ $goal == build ]]; then
    targets+=(instancing)
elif [[ $goal == test ]]; then
    packages+=("${test_packages[@]}")
    options+=(-DSW_TESTS=ON)
    targets=(all)
fi

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$log" 2>&1 </dev/null && return
    cat "$log" >&2
    echo "run.sh: the build failed." >&2
    uses_apt || advise_packages "$goal"
    exit 1
}

if uses_apt; then
    install_missing "${packages[@]}" || echo "Trying to build without them." >&2
elif [[ ! -x $build/spriteswarm ]] && has cmake; then # without it, the failure gives the advice
    advise_packages "$goal"
fi

mkdir -p "$build"
if [[ ! -x $build/spriteswarm || $goal == test ]]; then
    echo "Building spriteswarm in $build" >&2
fi
# CMake refuses a cache that was made before the checkout moved.
made_in=$(sed -n 's/^CMAKE_CACHEFILE_DIR:INTERNAL=//p' "$build/CMakeCache.txt" 2>/dev/null || true)
[[ $made_in -ef $build ]] || rm -f "$build/CMakeCache.txt"

# pipx puts glad there, and a new PATH reaches only new shells.
PATH=$PATH:${HOME-}/.local/bin quietly cmake -S "$root" -B "$build" "${options[@]}"
sed -n 's/^-- \(No .*\)/\1/p' "$log" >&2 # features that a missing library switched off
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}
quietly cmake --build "$build" --target "${targets[@]}" --parallel "$jobs"

case $goal in
build) ;;
test)
    shift
    # One more than the cores, since the window's tests spend much of their time waiting.
    exec ctest --test-dir "$build" --output-on-failure --no-tests=error --parallel $((jobs + 1)) "$@"
    ;;
*) exec "$build/spriteswarm" "$@" ;;
esac
