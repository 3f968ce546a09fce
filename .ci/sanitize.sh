#!/usr/bin/env bash
# Runs the tests under AddressSanitizer and UBSan. Arguments go to ctest.
# shellcheck source=.ci/common.sh
source "$(dirname -- "$0")/common.sh"
need "${test_packages[@]}" libsdl2-dev

configure build-asan -DSW_TESTS=ON -DSW_EXAMPLES=ON -DSW_SANITIZE=address,undefined \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG="-O1 -g1" -DSW_PEERS=ON
compile build-asan

# 99 is no status of the program's, so a test that expects a refusal cannot take a report for one.
# LeakSanitizer can crash on its own record of the driver's thread-local storage, so it keeps none.
export ASAN_OPTIONS=exitcode=99:intercept_tls_get_addr=0
export UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
ctest --test-dir build-asan --output-on-failure --no-tests=error --parallel "$jobs" "$@"
