"""That every way of drawing gives one picture, and that `bench` reports in the promised forms."""

import csv
import io
import json
import platform
import xml.etree.ElementTree as xml
from pathlib import Path

from support import ProgramTest, noise

PLAIN_GL = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_EXTENSION_OVERRIDE": "-GL_ARB_buffer_storage"}
HAS_AVX2 = platform.system() == "Linux" and " avx2" in Path("/proc/cpuinfo").read_text()
WAYS = ["--method=gpu", "--method=textbook", "--method=per-sprite", "--kernel=portable",
        "--threads=1", "--threads=3", "--stream=persistent", "--stream=ring", "--stream=orphan",
        "--order=sort", "--order=depth"] + ["--kernel=avx2"] * HAS_AVX2
QUICK = ["bench", "--size=160x90", "--frames=5"]


class OnePicture(ProgramTest):
    def check_ways(self, *scene, ways=WAYS):
        wanted = self.render(*scene)
        for way in ways:
            self.assert_same(self.render(*scene, way), wanted, 0, way)
        self.assert_same(self.render(*scene, env=PLAIN_GL), wanted, 0, "on plain GL 3.3")
        return wanted

    def test_the_swarm_after_movement(self):
        # Enough sprites for the work to be split between threads.
        swarm = ["--scene=swarm", "--count=33k", "--size=480x270", "--sprite-size=6", "--steps=47"]
        ordered = self.check_ways(*swarm, "--sort")
        unordered = self.check_ways(*swarm, ways=WAYS[:3])
        self.assertTrue((ordered != unordered).any())
        self.assert_same(self.render(*swarm, "--sort", "--order=none"), unordered)

    def test_the_blended_swarm(self):
        self.check_ways("--scene=swarm", "--count=3k", "--size=320x180", "--time=1000.01",
                        "--steps=200", "--sort", "--alpha=0.5")

    def test_the_crowd_and_a_users_sheet(self):
        self.check_ways("--scene=crowd", "--zoom=1", "--size=400x300", "--steps=18", ways=WAYS[:3])
        self.check_ways("--scene=crowd", ways=WAYS[:3])
        self.check_ways("--scene=crowd", "--count=100", "--size=321x241", "--zoom=1", ways=WAYS[:3])
        self.save_image("t.png", noise(32, 16))
        self.check_ways("t.png", "--grid=4x2", "--scene=swarm", "--count=500", "--size=320x180",
                        "--steps=33", "--sort", ways=WAYS[:3])

    def test_the_village(self):
        self.check_ways("--zoom=2", "--size=400x300", "--steps=90", ways=WAYS[:1] + WAYS[3:])

    def test_an_effect_that_changes_nothing_changes_nothing(self):
        (self.folder / "mine/effects").mkdir(parents=True)
        (self.folder / "mine/effects/same.glsl").write_text(
            "vec4 effect(Sprite s) { return sprite_texel(s, s.uv) * s.color; }")
        self.check_ways("--scene=crowd", "--shaders=mine", ways=["--effect=same"])

    def test_floor_draws_the_same_quads_standing_still(self):
        swarm = ["--scene=swarm", "--count=500", "--size=320x180"]
        self.assert_same(self.render(*swarm, "--method=floor", "--steps=9"), self.render(*swarm))


class Reports(ProgramTest):
    def test_json_has_a_run_for_each_count_and_method(self):
        methods = ["tuned", "gpu", "textbook", "per-sprite", "floor", "batched"]
        report = json.loads(self.run_program(
            *QUICK, "--json", "--count=100,0.3k", "--method", ",".join(methods)).stdout)
        runs = report["runs"]
        self.assertEqual([(run["count"], run["method"]) for run in runs],
                         [(count, method) for count in (100, 300) for method in methods])
        self.assertEqual([run["draw_calls"] for run in runs[6:]], [1, 1, 1, 300, 1, 1])
        self.assertEqual([run["upload_bytes"] / 300 for run in runs[6:]], [20, 8, 96, 96, 0, 80])
        for run in runs:
            self.assertEqual(run["frames"], 5)
            self.assertEqual(run["gpu_ms"] is None, report["machine"]["software"])
            for phase in ("frame", "cpu", "update", "sort", "upload", "submit"):
                times = run[f"{phase}_ms"]
                self.assertTrue(0 <= times["p50"] <= times["p99"] == times["max"])
            self.assertLess(run["frame_ms"]["p50"], run["frame_ms"]["max"])
            self.assertLessEqual(run["cpu_ms"]["p50"], run["frame_ms"]["p50"])

    def test_no_draw_needs_no_driver_and_alpha_forces_the_sort(self):
        for alpha, order in [(1, "depth"), (0.5, "sort")]:
            done = self.run_program(*QUICK, "--csv", "--count=1k", "--no-draw", "--sort", "--alpha",
                                    alpha, env={"__EGL_VENDOR_LIBRARY_DIRS": "/nowhere"})
            (row,) = csv.DictReader(io.StringIO(done.stdout))
            self.assertEqual((row["count"], row["order"], row["draw_calls"]), ("1000", order, "0"))

    def test_names_stay_text_and_the_plot_has_every_point(self):
        name = self.save_image('a"<&\\.png', noise(8, 8))
        done = self.run_program(*QUICK, name, "--json", "--count=10,100,1k",
                                "--method=tuned,floor", "--plot=p.svg")
        self.assertEqual(json.loads(done.stdout)["workload"]["sheet"], name)
        self.assertEqual(len(xml.parse(self.folder / "p.svg").findall(".//{*}circle")), 6)

    def test_a_scene_of_one_sprite_is_not_reported_as_more(self):
        report = json.loads(self.run_program(*QUICK, "--scene=scroll", "--json").stdout)
        self.assertEqual(([run["count"] for run in report["runs"]], report["max"]), ([1], []))
        self.run_program(*QUICK, "--scene=single", "--find-max", status=2)

    def test_find_max_ends_with_one_line_for_this_machine(self):
        done = self.run_program("bench", "--size=640x360", "--frames=3", "--find-max",
                                "--target-hz=100")
        self.assertRegex(done.stdout.splitlines()[-1],
                         r"^tuned: \d+ sprites hold 100 Hz .*(the CPU|drawing) is the limit")
