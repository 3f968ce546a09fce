"""With Mesa passing for a GPU, the renderer chooses shortcuts that it otherwise never reaches."""

import json

from support import ProgramTest
from test_bench import PLAIN_GL, QUICK

AS_GPU = {"force_gl_renderer": "FakeGPU"}
# The threads, the kernels and the baselines take no notice of the driver's name.
WAYS = ["--order=auto", "--order=sort", "--order=depth", "--method=gpu", "--stream=ring",
        "--stream=orphan"]


class AsGpu(ProgramTest):
    def test_the_program_takes_it_for_a_gpu(self):
        report = json.loads(self.run_program(*QUICK, "--count=10", "--json", env=AS_GPU).stdout)
        self.assertIs(report["machine"]["software"], False)

    def test_every_way_draws_the_picture_of_the_drivers_own_name(self):
        swarm = ["--scene=swarm", "--sort", "--sprite-size=6"]
        for scene in [[*swarm, "--count=33k"], [*swarm, "--alpha=0.5", "--time=1000.01"],
                      ["--scene=crowd", "--zoom=1"], ["--zoom=2"]]:
            scene += ["--size=321x181", "--steps=47"]
            wanted = self.render(*scene)
            for way in WAYS:
                self.assert_same(self.render(*scene, way, env=AS_GPU), wanted, 0, (scene, way))
            self.assert_same(self.render(*scene, env={**AS_GPU, **PLAIN_GL}), wanted, 0, scene)
