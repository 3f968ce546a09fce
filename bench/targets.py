#!/usr/bin/env python3
"""Measures the project's speed targets, each as a ratio within one run, and prints a table.

Usage: bench/targets.py [PROGRAM]. Each row is the median of five runs, with their range.
"""

import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

Run = dict[str, Any]
REPEATS = 5


def ms(run: Run, phase: str) -> float:
    return float(run[f"{phase}_ms"]["p50"])


def speedup(ours: Run, other: Run) -> float:
    return ms(other, "frame") / ms(ours, "frame")


def share(ours: Run, other: Run) -> float:
    return 1 / speedup(ours, other)


def growth(small: Run, large: Run) -> float:
    return float(ms(large, "cpu") / large["count"] / (ms(small, "cpu") / small["count"]))


CPU = "--no-draw --count 1m --method tuned,textbook"
DRAWN = "--method tuned,floor --count"

# The options, how the two runs compare, and the bound: a floor for speed-ups, else a ceiling.
TARGETS: list[tuple[str, Callable[[Run, Run], float], float]] = [
    (f"{CPU} --threads 1", speedup, 3),
    (f"{CPU} --threads 2", speedup, 6),
    (f"{CPU} --threads 2 --sort --alpha 0.5", speedup, 10),
    ("--no-draw --count 1m,10m --threads 2", growth, 1.5),
    (f"{DRAWN} 10k", share, 1.15),
    (f"{DRAWN} 200k", share, 1.15),
    (f"{DRAWN} 200k --sort", share, 0.9),
    (f"{DRAWN} 10k --alpha 0.5", share, 1.15),
    (f"{DRAWN} 200k --alpha 0.5", share, 1.15),
]
GPU_TARGET = ("--method tuned,per-sprite --count 1m --sort --alpha 0.5", speedup, 5)


def bench(program: str, options: str) -> dict[str, Any]:
    done = subprocess.run([program, "bench", "--json", *options.split()], stdout=subprocess.PIPE)
    if done.returncode != 0:
        sys.exit(done.returncode)
    return dict(json.loads(done.stdout))


def main() -> None:
    built = Path(__file__).resolve().parent.parent / "build/spriteswarm"
    program = sys.argv[1] if len(sys.argv) > 1 else str(built)
    if not Path(program).is_file():
        sys.exit(f"{program} is not there; ./run.sh build makes it.\n{__doc__}")
    machine = bench(program, "--count 1 --frames 1")["machine"]
    print(f"{machine['cpu']}, {machine['cores']} cores; {machine['renderer']}\n")
    print("| `bench` options | p50, ms | Ratio | Target | |\n|---|---|---|---|---|")
    for options, compare, bound in TARGETS + [GPU_TARGET] * (not machine["software"]):
        pairs = [bench(program, options)["runs"] for _ in range(REPEATS)]
        ratios = [compare(*pair) for pair in pairs]
        ratio = statistics.median(ratios)
        times = [statistics.median(ms(pair[side], "frame") for pair in pairs) for side in (0, 1)]
        at_least = compare is speedup
        met = ratio >= bound if at_least else ratio <= bound
        print(f"| `{options}` | {times[0]:.2f}, {times[1]:.2f} "
              f"| {ratio:.2f} ({min(ratios):.2f}-{max(ratios):.2f}) "
              f"| {'>=' if at_least else '<='} {bound} | {'met' if met else 'missed'} |",
              flush=True)


if __name__ == "__main__":
    main()
