#!/usr/bin/env bash
# Runs clang-tidy on the C and C++ files given, or on all that are built on this system.
# shellcheck source=.ci/common.sh
source "$(dirname -- "$0")/common.sh"
need "${test_packages[@]}" clang clang-tidy libsdl2-dev

folder=build-tidy
CC=clang CXX=clang++ configure $folder -DSW_TESTS=ON -DSW_EXAMPLES=ON -DCMAKE_BUILD_TYPE=Debug
ninja -C $folder -t targets all | sed -n 's|^\(generated/.*/gl\.h\):.*|\1|p' >"$scratch/headers"
mapfile -t headers <"$scratch/headers"
compile $folder "${headers[@]}"

(($#)) || set -- '*.c' '*.cpp' ':!*_windows.c'
files "$@" | xargs -0 -n 4 -P "$jobs" clang-tidy --quiet -p $folder 2>&1 |
    sed '/^[0-9]* warnings\? generated\.$/d'
