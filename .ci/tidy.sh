#!/usr/bin/env bash
# Runs clang-tidy on the C and C++ files given, or on all that are built on this system or for
# the browser.
# shellcheck source=.ci/common.sh
source "$(dirname -- "$0")/common.sh"
need "${test_packages[@]}" clang clang-tidy libsdl2-dev emscripten=emcc

folder=build-tidy
CC=clang CXX=clang++ configure $folder -DSW_TESTS=ON -DSW_EXAMPLES=ON -DSW_PEERS=ON \
    -DCMAKE_BUILD_TYPE=Debug
ninja -C $folder -t targets all | sed -n 's|^\(generated/.*/gl\.h\):.*|\1|p' >"$scratch/headers"
mapfile -t headers <"$scratch/headers"
compile $folder "${headers[@]}"

(($#)) || set -- '*.c' '*.cpp' ':!*_windows.c' ':!examples/raylib.c' # Debian 12 has no raylib
# For files that are built apart from the project, and so borrow a neighbour's flags.
extra=(--extra-arg=-I"$root/src/include")
for path in /usr/include/{stb,cjson,freetype2,SDL2} "$root/$folder/generated/glad-spriteswarm/include" \
    "$(em-config CACHE)/sysroot/include"; do
    extra+=(--extra-arg=-idirafter"$path")
done
# These two take longer than all the other checks together.
[[ ${SW_THOROUGH-} ]] || extra+=('--checks=-clang-analyzer-*,-bugprone-reserved-identifier')
# One file at a time: given several, clang-tidy 14 loses track of va_start after the first.
files "$@" | xargs -0 -n 1 -P "$jobs" clang-tidy --quiet -p $folder "${extra[@]}" 2>&1 |
    sed '/^[0-9]* warnings\? generated\.$/d'
