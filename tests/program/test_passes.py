"""Passes over the whole picture, and --canvas."""

import numpy as np

from support import ProgramTest, noise

PASSES = {
    "mirror": "vec4 pass(vec2 uv) { return picture(vec2(1.0 - uv.x, uv.y)); }",
    "left": "vec4 pass(vec2 uv) { return picture(uv + vec2(3.0 / picture_size.x, 0.0)); }",
    "steps": "//! step coarse 2\nvec4 coarse(vec2 uv) { return vec4(0.0, 0.0, 0.0, 1.0); }\n"
             "vec4 pass(vec2 uv) { return vec4(first_picture(uv).rg, picture_size.x / 255.0, 1); }",
    "ink": "uniform sampler2D ink; //! image ink.png nearest\nuniform float gain = 0.0;\n"
           "vec4 pass(vec2 uv) { return gain * texture(ink, uv); }",
    "toy": "void mainImage(out vec4 c, vec2 p) {\n"
           "    c = vec4(texelFetch(iChannel0, ivec2(iResolution.x - p.x, p.y), 0).rgb, 0.0); }",
    "viewer": "uniform vec2 u_resolution;\nuniform sampler2D u_tex0;\nvoid main() {\n"
              "    vec2 uv = gl_FragCoord.xy / u_resolution;\n"
              "    gl_FragColor = texture2D(u_tex0, vec2(1.0 - uv.x, uv.y)); }",
    "spot": "uniform vec3 at; //! pointer\n"
            "vec4 pass(vec2 uv) { return vec4(vec3(distance(at.xy, gl_FragCoord.xy) < 1.0), 1); }",
    "scene": "uniform sampler2D u_scene;\nuniform vec2 u_resolution;\nvoid main() {\n"
             "    vec2 uv = gl_FragCoord.xy / u_resolution;\n"
             "    gl_FragColor = texture2D(u_scene, vec2(1.0 - uv.x, uv.y)); }",
    "buffer": "uniform sampler2D u_buffer0;\n"
              "void main() { gl_FragColor = texture2D(u_buffer0, vec2(0.5)); }",
    "three": "vec3 pass(vec2 uv) { return vec3(1.0); }",
    "stray": "//! step smal 4\nvec4 pass(vec2 uv) { return vec4(1.0); }",
    "broken": "\nvec4 pass(vec2 uv) { return typo; }",
}


class PassTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.art = noise(32, 16)
        self.save_image("art.png", self.art)
        (self.folder / "mine/passes").mkdir(parents=True)
        self.save_image("mine/passes/ink.png", noise(32, 16, 3))

    def line(self, passes):
        for name in set(passes.split("+")) & set(PASSES):
            (self.folder / f"mine/passes/{name}.glsl").write_text(PASSES[name])
        return "art.png", "--scene", "single", "--shaders", "mine", "--pass", passes

    def draw(self, passes, *more):
        return self.render(*self.line(passes), *more)

    def test_they_run_in_turn_and_clamp_at_the_edges(self):
        def left(picture):
            return picture[:, np.minimum(np.arange(32) + 3, 31)]
        self.assert_same(self.draw("mirror+left"), left(self.art[:, ::-1]))
        self.assert_same(self.draw("left+mirror+left"), left(left(self.art)[:, ::-1]))

    def test_alpha_is_straight(self):
        self.art[..., 3] = 128
        self.save_image("art.png", self.art)
        self.assert_same(self.draw("mirror"), self.art[:, ::-1], tolerance=1)

    def test_a_step_is_smaller_and_the_first_picture_is_the_passs_own(self):
        got = self.draw("mirror+steps")
        self.assert_same(got[..., :2], self.art[:, ::-1, :2])
        self.assertEqual(set(got[..., 2].flat), {16})

    def test_uniforms_and_images(self):
        self.assert_same(self.draw("ink", "--set", "gain=1"), noise(32, 16, 3))

    def test_pasted_files(self):
        for name in "toy", "viewer", "scene":
            self.assert_same(self.draw(name), self.art[:, ::-1], message=name)
        said = self.run_program("render", *self.line("buffer"), "-o", "out.png").stderr
        self.assertIn("u_buffer0 reads white", said)

    def test_a_canvas_is_enlarged_by_a_whole_number_with_the_pointer(self):
        canvas = "--canvas", "32x16", "--size", "100x52", "--zoom", 1
        got = self.draw("mirror", *canvas)
        self.assert_same(got[2:50, 2:98], self.art[:, ::-1].repeat(3, 0).repeat(3, 1))
        rows, columns = np.nonzero(self.draw("spot", *canvas, "--pointer", "5,2")[..., 0])
        self.assertEqual((columns.mean() + 0.5, rows.mean() + 0.5), (50 + 15, 26 - 6))

    def test_bloom_spreads_only_what_is_bright(self):
        dot = np.full((200, 200, 4), (40, 40, 40, 255))
        dot[96:104, 96:104] = 255
        self.save_image("art.png", dot)
        got = self.draw("bloom")
        self.assertGreater(got[100, 106, 0], 50)
        self.assert_same(got[:80], dot[:80])

    def test_a_wrong_pass_is_named(self):
        for passes, status, said in [
                ("blom", 2, "the passes are: bloom"), ("bloom,crt", 2, "join passes with +"),
                ("night", 2, "is an effect"), ("broken", 1, "broken.glsl:2: error"),
                ("three", 1, "pass must return a vec4"), ("stray", 1, 'no "vec4 smal(vec2 uv)"')]:
            done = self.run_program("render", *self.line(passes), "-o", "out.png", status=status)
            self.assertIn(said, done.stderr)
            self.assertFalse((self.folder / "out.png").exists())
