#!/usr/bin/env bash
# .ci/windows.sh [zip]
# Builds build-windows/spriteswarm.exe, which needs no other file, and a zip of it to hand out. Then
# it tests them under Wine, unless told "zip". Debian's sources stand in for the pinned ones.
# shellcheck source=.ci/common.sh
source "$(dirname -- "$0")/common.sh"
# shellcheck source=.ci/archive.sh
source .ci/archive.sh
steps=(build_libraries build_program pack)
need "${test_packages[@]}" g++-mingw-w64-x86-64-win32=x86_64-w64-mingw32-g++
if [[ ${1-} != zip ]]; then
    steps+=(build_dll start_wine run_tests)
    need wine wine64
fi

folder=$root/build-windows
libraries=$folder/libraries
toolchain=(--toolchain "$root/cmake/toolchain-mingw64.cmake")
# The others need POSIX, or spend their time in the GL driver, which under Wine is Linux's own.
tests='atlas_.*|clock|store|order|clips|families|labels|gpu_(picture|uploads|guest|shaders|reload)|shading_write_back'

build_libraries() {
    fetch_libraries
    fetch_source glfw3
    fetch_source cmocka
    fetch_source "freetype/$(debian_release)"
    from_archive+=(-DFETCHCONTENT_SOURCE_DIR_SW_GLFW="$archive/glfw3")
    quietly cmake -S third_party/from_source -B "$libraries/objects" -G Ninja "${toolchain[@]}" \
        -DCMAKE_BUILD_TYPE=MinSizeRel -DSOURCES="$archive" -DCMAKE_INSTALL_PREFIX="$libraries"
    compile "$libraries/objects" install
}

build_program() {
    local targets
    PKG_CONFIG_LIBDIR=$libraries/lib/pkgconfig configure "$folder" "${toolchain[@]}" "${from_archive[@]}" \
        -DCMAKE_FIND_ROOT_PATH="$libraries" -DSW_TESTS=ON
    mapfile -t targets < <(ctest --test-dir "$folder" -N -R "^($tests)$" | sed -n 's/^ *Test *#.*: /test_/p')
    compile "$folder" spriteswarm_program "${targets[@]}"
}

# The library as a DLL, and a program that uses it.
build_dll() {
    configure "$folder/dll" "${toolchain[@]}" "${from_archive[@]}" -DCMAKE_BUILD_TYPE=None \
        -DSW_PROGRAM=OFF -DBUILD_SHARED_LIBS=ON
    compile "$folder/dll"
    quietly x86_64-w64-mingw32-g++ -static -Isrc/include tests/consumers/consumer.cpp \
        "$folder/dll/src/libspriteswarm.dll" -o "$folder/dll/src/consumer.exe"
}

pack() {
    local contents=$scratch/zip/spriteswarm
    copy_licences "$contents/licences"
    x86_64-w64-mingw32-strip "$folder/spriteswarm.exe" -o "$contents/spriteswarm.exe"
    cp -r LICENSE docs "$contents"
    mv "$contents/docs/windows.txt" "$contents/README.txt"
    cp "$archive/glfw3/debian/copyright" "$contents/licences/glfw3.txt"
    cp "$archive/freetype/debian/copyright" "$contents/licences/freetype.txt"
    cp /usr/share/doc/mingw-w64-common/copyright "$contents/licences/mingw-w64.txt"
    env -C "$scratch/zip" cmake -E tar cf "$folder/spriteswarm-windows.zip" --format=zip spriteswarm
    echo "Made $folder/spriteswarm-windows.zip"
}

# A new Windows in $scratch, without .NET or a browser, on a display of its own.
start_wine() {
    local display
    export WINEPREFIX=$scratch/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    exec 3< <(exec Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1024x768x24 2>/dev/null)
    server=$!
    trap 'wineserver -k || true; kill $server; rm -rf "$scratch"' EXIT
    read -r display <&3
    export DISPLAY=:$display
    # With no window open, Wine would close its desktop after each test, just as the next begins.
    wine notepad >/dev/null 2>&1 &
    quietly timeout 180 sh -c 'until xdotool search --onlyvisible --name Notepad; do sleep 1; done'
}

run_tests() {
    ctest --test-dir "$folder" -R "^($tests)$" --output-on-failure --no-tests=error --parallel "$jobs"
    expect '^frame 2, 1 drawn' wine "$folder/dll/src/consumer.exe"
    quietly ./run.sh --version # builds the Linux program, whose pictures are the right ones
    WINDOWS_ZIP=$folder/spriteswarm-windows.zip PYTHONPATH=tests/program \
        /usr/bin/python3 -B -m unittest -v tests/windows/test_program.py
}

for step in "${steps[@]}"; do
    echo "$step, at $SECONDS s"
    $step
done
