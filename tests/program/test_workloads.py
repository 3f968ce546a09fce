"""That each workload does what the manual says, and that every method draws one picture of it."""

import json

import numpy as np

from support import ProgramTest, noise

BACKGROUND = (38, 43, 68, 255)
SMALL = ["--size=320x180"]


class OnePicture(ProgramTest):
    def check_methods(self, *swarm):
        wanted = self.render(*SMALL, *swarm)
        for way in "--method=gpu", "--order=sort":
            self.assert_same(self.render(*SMALL, *swarm, way), wanted, 0, way)
        # A baseline turns its sprites on the CPU, so a texel's edge can pass a pixel's centre.
        textbook = self.render(*SMALL, *swarm, "--method=textbook")
        self.assertLess((textbook != wanted).any(axis=2).mean(), 0.001)
        self.assert_same(self.render(*SMALL, *swarm, "--method=per-sprite"), textbook)
        batched = self.render(*SMALL, *swarm, "--method=batched").astype(int)
        self.assertLess((abs(batched - wanted) > 2).any(axis=2).mean(), 0.001)  # tints are bytes
        return wanted

    def check_workload(self, *swarm):
        unordered = self.check_methods(*swarm)
        self.assertGreater((self.check_methods(*swarm, "--sort") != unordered).mean(), 0.05)
        self.check_methods(*swarm, "--sort", "--alpha=0.5", "--seed=2")

    def test_varied(self):
        self.check_workload("--workload=varied", "--count=500", "--steps=40")

    def test_churn(self):
        self.check_workload("--workload=churn", "--count=550", "--steps=130")

    def test_world(self):
        world = "--workload=world", "--count=25k", "--steps=400"
        self.check_workload(*world)
        self.assert_same(*(self.render(*SMALL, *world, "--threads", count) for count in (1, 3)))

    def test_the_whole_world_and_a_users_clips(self):
        self.check_methods("--workload=world", "--count=10k", "--steps=50", "--zoom=0.25")
        self.save_image("t.png", noise(32, 16))
        for workload, count in ("churn", 300), ("world", "15k"):
            self.check_methods("t.png", "--grid=4x2", "--workload", workload, "--count", count,
                               "--steps=70", "--sort")

    def test_floor_draws_the_first_frame_for_ever(self):
        for workload, count in ("varied", 300), ("churn", 300), ("world", "15k"):
            swarm = [*SMALL, "--workload", workload, "--count", count]
            self.assert_same(self.render(*swarm, "--method=floor", "--steps=9"),
                             self.render(*swarm, "--method=textbook"), 0, workload)

    def test_no_sprites_and_one(self):
        for workload in "churn", "world":
            for count in 0, 1:
                self.check_methods("--workload", workload, "--count", count, "--steps=120")


class Behaviour(ProgramTest):
    def dots(self, *arguments):
        """The colours on show. A white square takes its sprite's tint, which few others share."""
        self.save_image("dot.png", np.full((2, 2, 4), 255))
        picture = self.render("dot.png", "--sprite-size=4", *arguments)
        return set(map(tuple, picture.reshape(-1, 4)[(picture != BACKGROUND).any(axis=2).ravel()]))

    def test_churn_replaces_a_hundredth_in_each_step_and_varied_none(self):
        for workload, surviving in ("varied", 1), ("churn", 0.99 ** 50):
            swarm = ["--workload", workload, "--count=2k", "--size=1280x720"]
            before, after = self.dots(*swarm), self.dots(*swarm, "--steps=50")
            self.assertAlmostEqual(len(after) / 2000, 1, delta=0.02)
            self.assertAlmostEqual(len(before & after) / 2000, surviving, delta=0.04)

    def test_a_49th_of_the_world_is_in_view(self):
        shown = self.dots("--workload=world", "--count=49k", "--size=640x360")
        self.assertAlmostEqual(len(shown), 1000, delta=120)

    def test_the_world_stands_nearly_still_under_a_panning_camera(self):
        world = ["--workload=world", "--count=50k", "--size=640x360", "--sprite-size=8"]
        before, after = self.render(*world), self.render(*world, "--steps=20")
        changed = (before[:-20, 60:] != after[20:, :-60]).any(axis=2).sum()
        covered = (before != BACKGROUND).any(axis=2).sum()
        # 0.5% have left one place for another, and 0.2% have been replaced.
        self.assertTrue(0.002 < changed / covered < 0.04, changed / covered)

    def test_varied_sprites_differ_in_size_and_turn(self):
        self.save_image("square.png", np.full((8, 8, 4), 255))
        areas, upright = [], 0
        for seed in range(1, 9):
            picture = self.render("square.png", "--workload=varied", "--count=1", "--seed", seed,
                                  "--size=400x400", "--sprite-size=80", "--zoom=4")
            rows, columns = np.nonzero((picture != BACKGROUND).any(axis=2))
            areas.append(len(rows))
            upright += len(rows) == (np.ptp(rows) + 1) * (np.ptp(columns) + 1)
        self.assertTrue(15 ** 2 < min(areas) < max(areas) / 2 < 49 ** 2 / 2, areas)
        self.assertLess(upright, 2)

    def test_every_method_runs_every_workload_and_the_world_sends_little(self):
        workloads = "plain,varied,churn,world"
        methods = "tuned,gpu,textbook,batched,per-sprite,floor"
        runs = json.loads(self.run_program(
            "bench", "--no-draw", "--count=20k", "--frames=5", "--json", "--workload", workloads,
            "--method", methods).stdout)["runs"]
        sent = {(run["workload"], run["method"]): run["upload_bytes"] for run in runs}
        self.assertEqual(list(sent), [(workload, method) for workload in workloads.split(",")
                                      for method in methods.split(",")])
        for method in "tuned", "textbook":
            self.assertLess(sent["world", method], sent["varied", method] / 4)

    def test_only_the_swarm_has_workloads(self):
        done = self.run_program("render", "--scene=crowd", "--workload=churn", "-o", "a.png",
                                status=2)
        self.assertIn("swarm", done.stderr)
