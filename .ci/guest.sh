#!/usr/bin/env bash
# Checks that the library, static and shared, is a good guest in somebody else's program, and that
# the manual's C compiles.
# shellcheck source=.ci/common.sh
source "$(dirname -- "$0")/common.sh"
# shellcheck source=.ci/archive.sh
source .ci/archive.sh
need clang xvfb xauth
fetch_source cjson

strict=(-Wall -Wextra -Wpedantic -Werror -Isrc/include -fsyntax-only)
for compiler in 'gcc -xc -std=c11' 'clang -xc -std=c11' 'g++ -xc++ -std=c++11' \
    'clang++ -xc++ -std=c++20'; do
    $compiler "${strict[@]}" - <<<'#include <spriteswarm.h>'
done
count=$(cat docs/{library,games,light,scenes}.md | grep -c '^```c$')
for ((n = 1; n <= count; n++)); do
    snippet c $n | gcc -xc -std=c11 "${strict[@]}" -include spriteswarm.h -
done
echo "The header and $count snippets compile"

quietly glad --api gl:core=3.3 --extensions '' --reproducible --out-path "$scratch/glad" c --mx
printf '#define %s_IMPLEMENTATION\n#include <%s.h>\n' STB_IMAGE stb_image \
    STB_IMAGE_WRITE stb_image_write >"$scratch/stb.c"
(cd "$scratch" && cc -c -I"$root/src/include" -Iglad/include -I/usr/include/stb -I"$archive/cjson" \
    "$root/tests/consumers/host.c" glad/src/gl.c stb.c "$archive/cjson/cJSON.c")

# exports PREFIX prints the names that the library installed there offers to a linker.
exports() {
    if [[ -e $1/lib/libspriteswarm.a ]]; then
        nm --defined-only --extern-only "$1/lib/libspriteswarm.a"
    else
        nm --defined-only --dynamic "$1/lib/libspriteswarm.so"
    fi | awk 'NF == 3 { print $3 }' | sort
}

# visit KIND CJSON OPTIONS... installs the library as $scratch/KIND, and runs the host against it.
visit() {
    local prefix=$scratch/$1 flags
    echo "The $1 library, with a $2 cJSON"
    configure "build-$1" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_INSTALL_LIBDIR=lib \
        -DFETCHCONTENT_SOURCE_DIR_SW_CJSON="$archive/cjson" "${@:3}"
    compile "build-$1"
    quietly cmake --install "build-$1" --prefix "$prefix"
    expect '^sw_renderer_draw$' exports "$prefix"
    ! grep -v '^sw_' "$scratch/log" || fail "those names do not begin with sw_"

    read -ra flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --libs spriteswarm glfw3)
    cc "$scratch"/*.o "${flags[@]}" -lm -Wl,-rpath,"$prefix/lib" -o "$scratch/host"
    expect "cJSON is $2" env -C "$scratch" xvfb-run -a ./host
}
visit static private -DSW_PROGRAM=OFF -DSW_PRIVATE_CJSON=ON
visit static shared -DSW_PROGRAM=OFF -DSW_PRIVATE_CJSON=OFF
visit shared private -DBUILD_SHARED_LIBS=ON -DSW_PRIVATE_CJSON=ON

echo "The shared library exports just the header's functions, and is found where it is installed"
grep -oP '^SW_API .*?\Ksw_\w+(?=\()' src/include/spriteswarm.h | sort | diff - <(exports "$scratch/shared")
expect "$scratch/shared/.*libspriteswarm" ldd "$scratch/shared/bin/spriteswarm"
quietly "$scratch/shared/bin/spriteswarm" render --size 64x64 -o "$scratch/picture.png"
snippet cmake 1 >"$scratch/recipe.cmake"
quietly cmake -S tests/consumers -B "$scratch/found" -G Ninja -DRECIPE="$scratch/recipe.cmake" \
    -DCMAKE_PREFIX_PATH="$scratch/shared"
compile "$scratch/found"
expect '^frame 2, 1 drawn$' "$scratch/found/consumer"
