#!/usr/bin/env bash
# Builds the site, lints and type-checks its scripts, and drives it in headless Chromium.
# Arguments go to `node --test`, such as tests/web/editor.test.js.
# shellcheck source=.ci/common.sh
source "$(dirname -- "$0")/common.sh"
need "${web_packages[@]}" chromium-headless-shell fonts-wqy-microhei

quietly ./run.sh build # whose pictures the page's must match
CMAKE_GENERATOR=Ninja quietly ./run.sh build-web -DSW_WERROR=ON
# After the build, which must do without the packages that only these checks use.
quietly env -C web npm ci --ignore-scripts --no-audit --no-fund
quietly env -C bench/browser npm ci --ignore-scripts --no-audit --no-fund

tools=web/node_modules/.bin
$tools/tsc --project web
$tools/tsc --project bench/browser
$tools/tsc --project src/app/platform/browser
files '*.js' '*.ts' | xargs -0 $tools/eslint --config web/eslint.config.js --max-warnings 0

(($#)) || set -- tests/web/*.test.js
node --test --test-reporter=spec --test-concurrency=$((jobs > 1 ? 3 : 1)) "$@"
