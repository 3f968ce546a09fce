"""The options that feed effects, and the recipes in docs/shaders.md, taken from its text."""

import re

import numpy as np

from support import ROOT, ProgramTest, noise

MANUAL = (ROOT / "docs/shaders.md").read_text(encoding="utf-8")


def listing(holding):
    return next(code for code in re.findall(r"```glsl\n(.*?)```", MANUAL, re.S) if holding in code)


class EffectOptionsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "mine/effects").mkdir(parents=True)
        self.sheet = noise(8, 8)
        self.single = self.save_image("sheet.png", self.sheet), "--scene=single", "--shaders=mine"

    def add_effect(self, name, text):
        (self.folder / f"mine/effects/{name}.glsl").write_text(text)

    def refusal(self, *arguments, status=2, output="out.png"):
        return self.run_program("render", *self.single, *arguments, "-o", output,
                                status=status).stderr

    def test_the_image_recipe(self):
        self.add_effect("print", listing("print_paper"))
        self.assertIn("print.glsl:2: error: cannot find", self.refusal("--over=print", status=1))
        for seed, name, more in ((2, "mine/effects/paper.png", ()),
                                 (3, "linen.png", ("--set", "print_paper=linen.png"))):
            self.save_image(name, noise(8, 8, seed))
            wanted = self.sheet * (np.roll(noise(8, 8, seed), (4, 4), (0, 1)) / 255)
            self.assert_same(self.render(*self.single, "--over=print", *more), wanted, tolerance=3)
            self.assertIn("would replace the input", self.refusal(*more, status=1, output=name))
        self.assertIn("absent.png", self.refusal("--set=print_paper=absent.png", status=1))
        said = self.refusal("--set=outline_color=ff0000")
        self.assertIn("outline_color takes numbers", said)
        self.assertNotIn("sampler", said)

    def test_the_stack_recipe(self):
        view = *self.single, "--params=0.5", "--set=outline_color=0,1,0", "--set=burn_size=16"
        burnt = self.render(*view, "--effect=burn")
        stacked = self.render(*view, "--effect=burn+outline")
        left = burnt[..., 3] > 0
        wide = np.pad(left, 1)
        near = wide[2:, 1:-1] | wide[:-2, 1:-1] | wide[1:-1, 2:] | wide[1:-1, :-2]
        self.assertTrue((near & ~left).any())
        burnt[near & ~left] = 0, 255, 0, 255
        self.assert_same(stacked, burnt)
        self.assert_same(self.render(*view, "--effect=burn", "--effect=outline"), stacked)
        self.assert_same(self.render(*view, "--effect=burn", "--over=outline"), stacked)
        self.assertFalse((self.render(*view, "--effect=outline+burn") == stacked).all())

    def test_the_shadertoy_recipe(self):
        self.add_effect("stripes", listing("mainImage"))
        u, v = np.meshgrid((np.arange(8) + 0.5) / 8, (7.5 - np.arange(8)) / 8)
        wanted = np.dstack([(3 * (u + v) - 0.3) % 1 >= 0.5, u, v, np.ones_like(u)]) * 255
        got = self.render(*self.single, "--effect=stripes", "--time=0.3")
        self.assert_same(got, wanted, tolerance=1)

    def edited(self, file, line, code):
        text = (ROOT / "shaders" / file).read_text()
        self.assertIn(line, text)
        (self.folder / "mine" / file).write_text(text.replace(line, "\n" + code + line))
        picture = self.render(*self.single, "--time=0.2")
        (self.folder / "mine" / file).unlink()
        return picture

    def test_the_edits_of_the_main_shaders(self):
        u, v = np.meshgrid((np.arange(8) + 0.5) / 8, (7.5 - np.arange(8)) / 8)
        self.assert_same(self.edited("sprite.frag", "\n}", listing("this_sprite().uv")),
                         np.dstack([u, v, 0 * u, np.ones_like(u)]) * 255, tolerance=1)
        self.assert_same(self.edited("sprite.vert", "    Quad quad", listing("s.id")),
                         self.sheet * np.array([0.4, 0.4, 0.4, 1]), tolerance=1)
        waved = self.edited("sprite.vert", "    // ORIGINAL 1", listing("quad.corner"))
        self.assertEqual([(waved[row] == self.sheet[row]).all() for row in (0, 7)], [False, True])

    def test_a_broken_effect_fails_only_a_picture_that_has_it(self):
        self.add_effect("draft", "vec4 effect(Sprite s) { return typo; }")
        self.add_effect("flash", "vec4 effect(Sprite s) { return typo; }")
        done = self.run_program("render", *self.single, "-o", "out.png")
        self.assertIn("draft, which is not in use", done.stderr)
        for use in "--effect=draft", "--effect=sway+flash", "--over=flash":
            self.assertRegex(self.refusal(use, status=1), "^[^\n]*(draft|flash).glsl:1: error")

    def test_params_reach_the_sprites_of_every_scene(self):
        self.add_effect("shows", "vec4 effect(Sprite s) { return s.params; }")
        for scene in "village", "crowd", "swarm", "gallery":
            got = self.render("--scene", scene, "--count=200", "--size=320x180", "--shaders=mine",
                              "--effect=shows", "--params=1,0,1,1")
            self.assertTrue((got == (255, 0, 255, 255)).all(axis=2).any(), scene)

    def test_an_overall_effect_that_changes_nothing_leaves_the_village_as_it_is(self):
        view = "--shaders=mine", "--size=1600x900", "--zoom=1", "--time=1.23"
        day = self.render(*view).astype(int)
        for body in "return sprite_texel(s, s.uv);", "vec4 c = sprite_texel(s, s.uv); return c;":
            self.add_effect("same", f"vec4 effect(Sprite s) {{ {body} }}")
            changed = abs(self.render(*view, "--over=same") - day) > 2
            self.assertLess(changed.any(axis=2).mean(), 0.001, body)

    def test_a_background_and_light_are_saved_with_straight_alpha(self):
        got = self.render(*self.single, "--size=16x16", "--zoom=1", "--background=ff800080")
        self.assert_same(got[:1, :1], np.array([[(255, 128, 0, 128)]]), tolerance=1)
        self.add_effect("light", "//! blend add\n"
                                 "vec4 effect(Sprite s) { return vec4(1.0, 0.5, 0.0, 0.4); }")
        got = self.render(*self.single, "--effect=light")
        self.assert_same(got[:1, :1], np.array([[(255, 128, 0, 102)]]), tolerance=1)

    def test_a_note_that_does_nothing_is_warned_of(self):
        for note, advice in {"image noise.png": "after the uniform's semicolon",
                             "pointer": "after the uniform's semicolon",
                             "slider -1 1": "after the uniform's semicolon",
                             "margn 2": '"margin N"', "margin 2": None,
                             "image of the sky.": None, "color of the sky": None}.items():
            self.add_effect("noted", f"\n //! {note}\nuniform vec2 p; //! pointer\n"
                                     "vec4 effect(Sprite s) { return vec4(p, 0.0, 1.0); }")
            said = self.refusal("--effect=noted", status=0)
            self.assertEqual(said.count("warning: "), 1 if advice else 0, said)
            if advice:
                self.assertRegex(said, f"noted.glsl:2: this note does nothing: .*{advice}")

    def test_wrong_values_are_wrong_usage(self):
        for wrong in ("--over=typo", "--effect=sway+typo", "--effect=sway+", "--params=1,2,3,4,5",
                      "--params=1e99", "--pointer=1", "--background=fff", "--background=12345g"):
            self.assertIn(wrong.split("=")[0], self.refusal(wrong))
        self.assertIn("DIR/effects/NAME.glsl", self.refusal("--effect=typo"))
        self.run_program("bench", "--effect=sway,none", "--effect=flash", status=2)
        self.assertIn("no effect", self.refusal("--scene=crowd", "--method=textbook",
                                                "--over=sway"))
