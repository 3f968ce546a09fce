#!/usr/bin/env python3
"""Measures the project's targets for speed and memory, and prints a table.

A row sets two runs side by side, by turns, and gives the median of their ratios, with the range.
The noop- rows use Mesa's no-op driver, which runs all of GL but the drawing.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

Run = dict[str, Any]
NO_OP = {"GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"}


def ms(run: Run, phase: str = "frame") -> float:
    return float(run[f"{phase}_ms"]["p50"])


@dataclass(frozen=True)
class Measure:
    """The ratio of one figure to another, taken from a pair of runs; or one figure alone."""

    title: str
    figures: Callable[[Run, Run], tuple[float, ...]]
    at_least: bool = False

    def value(self, pair: list[Run]) -> float:
        first, *others = self.figures(*pair)
        if not others:
            return first
        return others[0] / first if self.at_least else first / others[0]


SPEED = Measure("times as fast; frame ms", lambda a, b: (ms(a), ms(b)), at_least=True)
CPU_SPEED = Measure("times as fast; CPU ms", lambda a, b: (ms(a, "cpu"), ms(b, "cpu")),
                    at_least=True)
TIME = Measure("times as long; frame ms", lambda a, b: (ms(a), ms(b)))
GROWTH = Measure("times as long; ns a sprite", lambda small, large: (
    ms(large, "cpu") * 1e6 / large["count"], ms(small, "cpu") * 1e6 / small["count"]))
TAIL = Measure("p99 over p50; frame ms", lambda a, _: (a["frame_ms"]["p99"], ms(a)))
P99 = Measure("p99 frame, ms", lambda a, _: (a["frame_ms"]["p99"],))
MEMORY = Measure("bytes a sprite", lambda a, _: (a["bytes_per_sprite"],))
PROCESS = Measure("the process's bytes a sprite", lambda a, _: (a["peak_bytes"] / a["count"],))
DRIVER = Measure("the driver's bytes a sprite",
                 lambda a, _: (a["peak_bytes"] / a["count"] - a["bytes_per_sprite"],))


@dataclass(frozen=True)
class Target:
    """`options` give both runs, unless the second comes from `against` or the older program."""

    name: str
    options: str
    bounds: dict[Measure, float]
    against: str = ""
    needs: str = ""  # "noop", "gpu" or "older"


CPU = "--no-draw --count 1m --method tuned,textbook"
DRAWN = "--method tuned,floor --count"
MILLION = "--count 1m --alpha 0.5 --threads 2 --frames 200"
VILLAGE = "--scene village --size 1600x900 --threads 2"

TARGETS = [
    Target("cpu-1", f"{CPU} --threads 1", {SPEED: 3}),
    Target("cpu-2", f"{CPU} --threads 2", {SPEED: 6}),
    Target("cpu-sorted", f"{CPU} --threads 2 --sort --alpha 0.5", {SPEED: 10}),
    Target("growth", "--no-draw --count 1m,10m --threads 2", {GROWTH: 1.5}),
    Target("floor-10k", f"{DRAWN} 10k", {TIME: 1.15}),
    Target("floor-200k", f"{DRAWN} 200k", {TIME: 1.15}),
    Target("floor-sorted", f"{DRAWN} 200k --sort", {TIME: 0.9}),
    Target("floor-blended-10k", f"{DRAWN} 10k --alpha 0.5", {TIME: 1.15}),
    Target("floor-blended-200k", f"{DRAWN} 200k --alpha 0.5", {TIME: 1.15}),
    Target("noop-varied", f"{MILLION} --workload varied --sort", {TIME: 3.5, TAIL: 2.5},
           MILLION, "noop"),
    Target("noop-churn", f"{MILLION} --workload churn", {TIME: 2, TAIL: 2.5}, MILLION, "noop"),
    Target("noop-world", f"{MILLION} --workload world --sort", {TIME: 0.6, TAIL: 2.5},
           MILLION, "noop"),
    Target("memory", "--no-draw --count 1m --frames 20", {MEMORY: 128}),
    Target("memory-process", "--no-draw --count 10m --frames 20", {PROCESS: 128}),
    Target("memory-driver", "--count 10m --alpha 0.5 --frames 20", {DRIVER: math.inf},
           needs="noop"),
    Target("village-frame", f"{VILLAGE} --count 10k --frames 20", {SPEED: 1.8}, needs="older"),
    Target("village-cpu", f"{VILLAGE} --count 1m --no-draw --frames 30", {CPU_SPEED: 2},
           needs="older"),
    Target("gpu-plain", "--method tuned,per-sprite --count 1m --sort --alpha 0.5",
           {SPEED: 5, P99: 16.7}, needs="gpu"),
    Target("gpu-varied", "--count 1m --workload varied --sort --alpha 0.5", {P99: 16.7},
           needs="gpu"),
]


def bench(program: Path, options: str, no_op: bool = False) -> dict[str, Any]:
    inherited = {name: value for name, value in os.environ.items() if name != "GALLIUM_NOOP"}
    with subprocess.Popen([program, "bench", "--json", *options.split()], stdout=subprocess.PIPE,
                          env=inherited | (NO_OP if no_op else {})) as process:
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(os.waitstatus_to_exitcode(status))
    report = dict(json.loads(output))
    for run in report["runs"]:
        run["peak_bytes"] = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return report


def run_pair(target: Target, program: Path, older: Path) -> list[Run]:
    no_op = target.needs == "noop"
    runs = bench(program, target.options, no_op)["runs"]
    if target.against:
        runs += bench(program, target.against, no_op)["runs"]
    if target.needs == "older":
        runs += bench(older, target.options)["runs"]
    return [runs[0], runs[-1]]


def print_rows(target: Target, pairs: list[list[Run]]) -> None:
    for measure, bound in target.bounds.items():
        values = [measure.value(pair) for pair in pairs]
        value = statistics.median(values)
        figures = ", ".join(f"{statistics.median(side):.2f}"
                            for side in zip(*(measure.figures(*pair) for pair in pairs)))
        met = value >= bound if measure.at_least else value <= bound
        print(f"| {target.name} | `{target.options}` | {measure.title} | {figures} "
              f"| {value:.2f} ({min(values):.2f}-{max(values):.2f}) "
              f"| {'>=' if measure.at_least else '<='} {bound} | {'met' if met else 'missed'} |",
              flush=True)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=f"rows: {', '.join(target.name for target in TARGETS)}")
    parser.add_argument("program", nargs="?", type=Path,
                        default=Path(__file__).resolve().parent.parent / "build/spriteswarm")
    parser.add_argument("--older", type=Path, help="release 1.0.0's program, for the village rows")
    parser.add_argument("--rows", default="*", help="names or patterns, such as 'noop-*,memory'")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    for pattern in options.rows.split(","):
        if not any(fnmatchcase(target.name, pattern) for target in TARGETS):
            parser.error(f"no row is called {pattern}; --help lists them")
    for program in options.program, options.older:
        if program and not program.is_file():
            parser.error(f"{program} is not there; ./run.sh build makes build/spriteswarm")
    return options


def main() -> None:
    options = parse_options()
    program, older = options.program.resolve(), options.older and options.older.resolve()
    machine = bench(program, "--count 1 --frames 1")["machine"]
    no_op = bench(program, "--count 1 --frames 1", no_op=True)["machine"]
    lacking = {"noop": "NOOP" not in no_op["renderer"] and "this driver is not Mesa's",
               "gpu": machine["software"] and "there is no GPU",
               "older": not older and "give --older"}
    print(f"{machine['cpu']}, {machine['cores']} cores; {machine['renderer']}\n")
    print("| Row | `bench` options | Measure | Figures | Value | Target | |\n" + "|---" * 7 + "|")
    for target in TARGETS:
        if not any(fnmatchcase(target.name, pattern) for pattern in options.rows.split(",")):
            continue
        if reason := lacking.get(target.needs):
            print(f"| {target.name} | `{target.options}` | | | | | not measured: {reason} |")
        else:
            print_rows(target, [run_pair(target, program, older) for _ in range(options.repeats)])


if __name__ == "__main__":
    main()
