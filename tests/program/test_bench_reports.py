"""The benchmark's lists, tables and plot, and its comparison with an earlier result."""

import csv
import io
import json
import math
import re
import xml.etree.ElementTree as xml

from PIL import Image, ImageColor

from support import ROOT, ProgramTest

QUICK = ["bench", "--size=160x90", "--frames=5"]
RELEASED = ROOT / "tests/release/bench-1.json"
RELEASED_COLUMNS = (
    ["method", "count", "threads", "frames", "draw_calls", "upload_bytes"]
    + [f"{phase}_ms_{rank}" for phase in ("frame", "cpu", "gpu", "update", "sort", "upload")
       for rank in ("p50", "p99", "max")] + ["order", "stream", "kernel", "cpu", "renderer"])


class BenchTest(ProgramTest):
    def runs(self, *arguments):
        return json.loads(self.run_program(*QUICK, *arguments, "--json").stdout)["runs"]

    def table(self, *arguments):
        lines = self.run_program(*QUICK, *arguments).stdout.split("\n\n")[2].splitlines()
        self.assertEqual(len({len(line) for line in lines}), 1, "the columns do not line up")
        headings, *rows = (re.split(" {2,}", line.strip()) for line in lines)
        return [dict(zip(headings, row, strict=True)) for row in rows]

    def refusal(self, *arguments, status=2):
        done = self.run_program(*QUICK, *arguments, status=status)
        self.assertEqual((done.stdout, done.stderr.count("\n")), ("", 1))
        return done.stderr


class Lists(BenchTest):
    def test_every_combination_runs_and_a_baseline_runs_once(self):
        runs = self.runs("--count=50", "--effect=outline,none", "--threads=3,1",
                         "--method=textbook,tuned")
        self.assertEqual([(run["effect"], run["method"], run["threads"]) for run in runs], [
            ("outline", "tuned", 3), ("outline", "tuned", 1), ("none", "textbook", 1),
            ("none", "tuned", 3), ("none", "tuned", 1)])

    def test_more_runs_than_can_take_turns_together(self):
        runs = self.runs("--no-draw", "--count=9", "--workload=plain,varied,churn,world",
                         "--method=tuned,gpu", "--threads=1,2,3,4,5")
        kinds = {(run["workload"], run["method"], run["threads"]) for run in runs}
        self.assertEqual(len(kinds), 40)
        self.assertEqual({run["frames"] for run in runs}, {5})

    def test_a_mistake_in_a_list_is_refused_before_anything_runs(self):
        for words, cause in {
                "--effect=none,nope": '"nope"', "--effect=none,": "commas", "--threads=1,0": "1 to",
                "--effect=sway,sway": "twice", "--threads=2,2": "twice", "--workload=x": "churn",
                "--workload=churn,churn": "twice", "--csv --markdown": "only one",
                "--effect=outline --method=tuned,floor": "no effect"}.items():
            self.assertIn(cause, self.refusal(*words.split()))

    def test_only_bench_takes_lists(self):
        for option in "--workload=plain,churn", "--effect=sway,flash", "--threads=1,2":
            self.assertIn("only bench",
                          self.run_program("render", option, "-o", "a.png", status=2).stderr)


class Tables(BenchTest):
    def test_a_row_for_each_run_with_its_rate_and_speed_up(self):
        rows = self.table("--count=500,1k", "--workload=plain,churn", "--method=tuned,per-sprite")
        self.assertEqual([(row["sprites"], row["workload"], row["method"]) for row in rows],
                         [(count, workload, method) for count in ("500", "1000")
                          for workload in ("plain", "churn") for method in ("tuned", "per-sprite")])
        for pair in zip(rows[::2], rows[1::2]):
            rates = [float(row["frames/s"]) for row in pair]
            for row, rate in zip(pair, rates):
                self.assertTrue(math.isclose(1000 / rate, float(row["frame"]), rel_tol=0.02,
                                             abs_tol=0.01), row)
                self.assertTrue(math.isclose(float(row["speed-up"][:-1]), rate / min(rates),
                                             rel_tol=0.02), row)

    def test_markdown_has_the_same_columns(self):
        text = self.run_program(*QUICK, "--count=10,20", "--markdown").stdout
        headings, rule, *rows = ([cell.strip() for cell in line.split("|")[1:-1]]
                                 for line in text.split("\n\n")[2].splitlines())
        self.assertEqual(headings, list(self.table("--count=10")[0]))
        self.assertEqual(set(rule), {"---", "--:"})
        self.assertEqual([(row[0], len(row)) for row in rows],
                         [("10", len(rule)), ("20", len(rule))])

    def test_the_heading_tells_whether_sprites_are_ordered(self):
        for options, words in ([], "unordered"), (["--sort"], "y order"):
            self.assertIn(words, self.run_program(*QUICK, "--count=1", *options).stdout)

    def test_the_draw_calls_have_a_phase(self):
        for run in self.runs("--count=100", "--method=tuned,gpu,textbook,batched,per-sprite,floor"):
            self.assertTrue(0 < run["submit_ms"]["p50"] < run["frame_ms"]["p50"], run)
        (run,) = self.runs("--count=100", "--frames=1", "--method=per-sprite")
        self.assertLessEqual(run["cpu_ms"]["p50"] + run["submit_ms"]["p50"], run["frame_ms"]["p50"])
        self.assertEqual(self.runs("--count=100", "--no-draw")[0]["submit_ms"]["max"], 0)
        self.assertIn("submit", self.table("--count=10")[0])

    def test_the_effect_is_named_in_every_form(self):
        outline = ["--count=10", "--effect=outline"]
        self.assertEqual(self.table(*outline, "--plot=p.svg")[0]["effect"], "outline")
        self.assertIn("effect outline", (self.folder / "p.svg").read_text())
        self.assertEqual(self.runs(*outline)[0]["effect"], "outline")
        (row,) = csv.DictReader(io.StringIO(self.run_program(*QUICK, *outline, "--csv").stdout))
        self.assertEqual((row["effect"], row["workload"]), ("outline", "plain"))
        self.assertEqual(list(row)[:len(RELEASED_COLUMNS)], RELEASED_COLUMNS)

    def test_a_sweep_that_stops_early_says_why(self):
        done = self.run_program("bench", "--size=96x96", "--sprite-size=400", "--alpha=0.5",
                                "--frames=1", "--target-hz=10000", "--json",
                                env=self.preload("clock_shim"))
        last = json.loads(done.stdout)["runs"][-1]["count"]
        self.assertRegex(done.stderr, f"stops at {last} sprites.* 300 ms.*--count {last * 10}")


class Plots(BenchTest):
    def marks(self):
        plot = xml.parse(self.folder / "p.svg")
        return (plot.findall(".//{*}path[@class='holds']"),
                [text.text for text in plot.findall(".//{*}text") if " hold " in text.text])

    def test_a_name_that_promises_another_format_is_refused(self):
        self.assertIn(".svg", self.refusal("--count=1", "--plot=p.jpg"))
        self.assertIn("no such folder", self.refusal("--count=1", "--plot=no/p.svg", status=1))
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_png_has_the_lines_that_the_svg_has(self):
        for name in "p.svg", "p.png":
            self.runs("--count=100,1k", "--method=tuned,batched", f"--plot={name}")
        lines = xml.parse(self.folder / "p.svg").findall(".//{*}path[@stroke-width='2']")
        picture = Image.open(self.folder / "p.png").convert("RGB")
        counts = {color: count for count, color in picture.getcolors(1 << 24)}
        self.assertGreater(len({line.get("stroke") for line in lines}), 1)
        for line in lines:
            self.assertGreater(counts[ImageColor.getrgb(line.get("stroke"))], 300)

    def test_the_count_that_was_searched_for_is_marked(self):
        done = self.run_program(*QUICK, "--find-max", "--json", "--plot=p.svg")
        count = json.loads(done.stdout)["max"][0]["count"]
        marks, labels = self.marks()
        self.assertEqual((len(marks), labels), (1, [f"{count} hold 60 Hz"]) if count else (0, []))

    def test_without_a_search_the_count_is_read_between_two_runs(self):
        few, many = (run["frame_ms"]["p99"] for run in self.runs(
            "--count=100,500k", "--no-draw", "--method=textbook", "--target-hz=1000",
            "--plot=p.svg"))
        marks, labels = self.marks()
        self.assertEqual(len(marks), few <= 1 < many)
        for label in labels:
            wanted = 100 * 5000 ** (math.log(1 / few) / math.log(many / few))
            self.assertAlmostEqual(int(label.split()[1]) / wanted, 1, delta=0.06)


class Comparison(BenchTest):
    def write(self, content):
        (self.folder / "old.json").write_text(
            content if isinstance(content, str) else json.dumps(content))
        return "--compare=old.json"

    def test_the_releases_result_is_set_beside_the_runs_that_it_has(self):
        old = json.loads(RELEASED.read_text())["runs"]
        compare = ["--count=1k,7", "--method=textbook,tuned", "--workload=plain,churn",
                   f"--compare={RELEASED}"]
        self.assertEqual([run["earlier"] for run in self.runs(*compare)],
                         [{key: run[key] for key in ("frame_ms", "cpu_ms")}
                          for run in (old[3], old[2])] + [None] * 6)
        row, _, unmatched, *_ = self.table(*compare)
        gain = old[3]["frame_ms"]["p50"] * float(row["frames/s"]) / 1000
        self.assertTrue(math.isclose(float(row["vs earlier"][:-1]), gain, rel_tol=0.02,
                                     abs_tol=0.01))
        self.assertEqual((unmatched["earlier"], unmatched["vs earlier"]), ("-", "-"))
        row, *_ = csv.DictReader(io.StringIO(self.run_program(*QUICK, *compare, "--csv").stdout))
        self.assertEqual(float(row["earlier_cpu_ms_p99"]), old[3]["cpu_ms"]["p99"])

    def test_todays_result_is_matched_run_for_run(self):
        lists = ["--count=20", "--workload=plain,world", "--effect=none,flash", "--threads=1,2"]
        text = self.run_program(*QUICK, *lists, "--json").stdout
        (self.folder / "old.json").write_text(text, encoding="utf-16")
        self.assertEqual(
            [run["earlier"]["frame_ms"] for run in self.runs(*lists, "--compare=old.json")],
            [run["frame_ms"] for run in json.loads(text)["runs"]])

    def test_the_releases_effect_holds_for_all_its_runs(self):
        old = json.loads(RELEASED.read_text())
        old["workload"]["effect"] = "flash"
        runs = self.runs("--count=100", "--effect=none,flash", self.write(old))
        self.assertEqual([bool(run["earlier"]) for run in runs], [False, True])

    def test_other_settings_and_no_match_are_warned_of(self):
        compare = [*QUICK, "--count=100", f"--compare={RELEASED}"]
        self.assertEqual(self.run_program(*compare).stderr, "")
        self.assertIn("alpha 1, and this with 0.5", self.run_program(*compare, "--alpha=.5").stderr)
        self.assertIn("has no run", self.run_program(*compare, "--threads=5").stderr)

    def test_other_files_are_refused(self):
        old = json.loads(RELEASED.read_text())
        for content, cause in [
                ("", "not JSON"), ("method,count\n", "not JSON"),
                (RELEASED.read_text()[:-9], "not JSON"), (RELEASED.read_text() * 2, "not JSON"),
                ([], "not a benchmark"), ({"frames": []}, "not a benchmark"),
                ({**old, "format": 2}, "later"), ({**old, "runs": [3]}, "run 1"),
                ({**old, "runs": [{**old["runs"][0], "frame_ms": {"p50": "1"}}]}, '"frame_ms"')]:
            self.assertRegex(self.refusal(self.write(content), status=1), f"old.json: .*{cause}")
        self.assertIn("missing.json", self.refusal("--compare=missing.json", status=1))

    def test_the_file_stays_text_and_is_not_replaced(self):
        old = json.loads(RELEASED.read_text())
        old["machine"]["cpu"] = "<b>|\x1b[2J\n"
        text = self.run_program(*QUICK, "--count=100", "--markdown", self.write(old)).stdout
        self.assertIn(r"\<b\>\|?\[2J?", text)
        (self.folder / "p.svg").symlink_to("old.json")
        self.assertIn("replace", self.refusal("--compare=old.json", "--plot=p.svg", status=1))
