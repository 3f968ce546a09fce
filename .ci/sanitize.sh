#!/usr/bin/env bash
# Runs the tests under AddressSanitizer and UBSan. Arguments go to ctest. With none it leaves out
# the slowest, unless SW_THOROUGH is set.
# shellcheck source=.ci/common.sh
source "$(dirname -- "$0")/common.sh"
need "${test_packages[@]}" libsdl2-dev

mkdir -p build-asan
exec 9>build-asan/lock # .ci/run starts the build early
flock 9
configure build-asan -DSW_TESTS=ON -DSW_EXAMPLES=ON -DSW_SANITIZE=address,undefined \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG="-O1 -g1" -DSW_PEERS=ON
compile build-asan
flock -u 9

# 99 is no status of the program's, so a test that expects a refusal cannot take a report for one.
# LeakSanitizer can crash on its own record of the driver's thread-local storage, so it keeps none.
export ASAN_OPTIONS=exitcode=99:intercept_tls_get_addr=0
export UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
# Mesa loses a byte when force_gl_renderer is set.
echo leak:swrast_dri.so >"$scratch/leaks"
export LSAN_OPTIONS=suppressions=$scratch/leaks:print_suppressions=0
# These are slow for the sake of their pictures or figures, and quicker tests run the same code.
slow='_as_gpu$|_es$|^example_|release_pictures|^gpu_(reload|memory|art)$'
slow+='|^program_(bench|bench_reports|workloads|village|night|effects|effect_options|ports)$'
slow+='|^program_(bunnymark|first_look|window|effect_controls|workbench|keeping|several_sheets)$'
if [[ $# -eq 0 && ! ${SW_THOROUGH-} ]]; then
    set -- -E "$slow"
    export SW_MODEL_SEEDS=3
fi
ctest --test-dir build-asan --output-on-failure --no-tests=error --parallel $((jobs + 1)) "$@"
