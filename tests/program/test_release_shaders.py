"""The program opens the shader folder that release 1.0.0 wrote. tests/shading has the edits."""

import shutil

import numpy as np

from support import ROOT, ProgramTest, noise


class ReleasedFolder(ProgramTest):
    def setUp(self):
        super().setUp()
        self.shaders = self.folder / "mine"
        shutil.copytree(ROOT / "src/shading/released/1", self.shaders)

    def test_unedited_it_draws_what_the_built_in_shaders_draw(self):
        for options in (["--method", "gpu"], ["--effect", "dissolve", "--filter", "linear"]):
            scene = ["--count", 300, "--size", "160x90", "--zoom", 2, "--time", 1.3, *options]
            wanted = self.render(*scene)
            self.assertGreater(len(np.unique(wanted[..., 1])), 10)
            self.assert_same(self.render(*scene, "--shaders", "mine"), wanted)

    def test_a_saved_value_holds_and_init_leaves_it_there(self):
        flash = self.shaders / "effects/flash.glsl"
        flash.write_text(flash.read_text().replace("vec3(1.0);", "vec3(0.0, 1.0, 0.0);")
                         .replace("together = false", "together = true"))
        self.run_program("init", "mine")
        picture = self.render(self.save_image("a.png", noise(4, 4)), "--scene", "single",
                              "--shaders", "mine", "--effect", "flash")
        self.assert_same(picture, np.full((4, 4, 4), (0, 255, 0, 255)))
