"""Options, exit statuses and messages, `init`, and writes that fail."""

import json
import os
import resource
import signal
import subprocess

from support import PROGRAM, ROOT, ProgramTest, noise

SMALL = ["--size=64x36", "--count=50"]


class Usage(ProgramTest):
    def refusal(self, status, *arguments, **options):
        done = self.run_program(*arguments, status=status, **options)
        self.assertEqual(done.stdout, "")
        self.assertEqual(done.stderr.count("spriteswarm: "), 1, done.stderr)
        return done.stderr

    def test_help_and_version_go_to_standard_output(self):
        self.assertIn("--find-max", self.run_program("bench", "--help").stdout)
        self.assertRegex(self.run_program("--version").stdout, r"^spriteswarm \d+\.\d+\.\d+\n$")

    def test_the_manual_has_every_option(self):
        manual = (ROOT / "docs/command-line.md").read_text()
        lines = self.run_program("-h").stdout.splitlines()
        options = [line.split()[0] for line in lines if line.startswith("  --")]
        self.assertGreater(len(options), 30)
        self.assertEqual([option for option in options if option not in manual], [])

    def test_wrong_usage_exits_2_and_names_the_option(self):
        self.save_image("t.png", noise(8, 8))
        cases = {
            "--nonsense": "--nonsense", "--count=many": "--count", "--count=-1": "--count",
            "--count=16777217": "16777216", "--count=1.5": "--count", "--count=1,2": "only bench",
            "--size=16385x1": "16384", "--size=0x5": "--size", "--size=5": "WxH",
            "--scene=moon": "swarm", "--time=1e3": "decimal", "--zoom=nan": "--zoom",
            "--center=1": "X,Y", "--filter=cubic": "linear", "--sort=yes": "no value",
            "--json": "does not apply", "--grid=2x2": "SHEET", "--set=x": "NAME=V",
            "--set=scrol=1": "scroll_speed", "--seed=-1": "--seed", "--effect=x": "outline",
            "--set=sheet_grid=0,0": "at least 1", "--method=textbook": "swarm",
            "t.png --clip=run": "default", "t.png --frame=1": "0 to 0", "t.png bench": "first",
            "--clips=rows": "SHEET", "t.png --clips=walk": "--clips", "t.png --clips=a=1": "0 to 0",
            "t.png --pivot=1": "X,Y", "t.png --pivot=0,61": "60", "t.png --color-key=f0f": "RRGGBB",
            "--steps": "needs a value", "t.png --scene=sheet --cell=3x3": "fill the image",
            "t.png --scene=sheet --grid=9x9": "t.png", "--count=16m": "14000000"}
        for wrong, named in cases.items():
            with self.subTest(wrong):
                self.assertIn(named, self.refusal(2, "render", "-o", "x.png", *wrong.split()))
        self.assertIn("-o", self.refusal(2, "render"))
        self.assertFalse((self.folder / "x.png").exists())

    def test_failures_exit_1_and_name_the_cause(self):
        render = ["render", *SMALL, "-o"]
        self.assertIn("gone.png", self.refusal(1, *render, "x.png", "gone.png"))
        self.assertIn("nowhere", self.refusal(1, *render, "x.png", "--shaders=nowhere"))
        self.assertIn("no/x.png", self.refusal(1, *render, "no/x.png"))
        self.assertNotIn("\x1b", self.refusal(1, "inspect", "\x1b[2J\x9b.png"))
        old_driver = {"MESA_GL_VERSION_OVERRIDE": "3.2", "__EGL_VENDOR_LIBRARY_DIRS": "/nowhere"}
        self.assertIn("3.3", self.refusal(1, *render, "x.png", env=old_driver))

    def test_a_shader_error_names_its_file_and_line(self):
        (self.folder / "mine").mkdir()
        (self.folder / "mine/lighting.glsl").write_text("\nvec4 lambert(vec4 a) { return oops; }\n")
        done = self.run_program("render", "--shaders=mine", "-o", "x.png", status=1)
        self.assertRegex(done.stderr, r"^mine/lighting.glsl:2: error: .*oops.*\n.*return oops;")

    def test_a_full_disk_leaves_the_earlier_file_whole(self):
        def fill_disk():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        (self.folder / "x.png").write_text("precious")
        message = self.refusal(1, "render", *SMALL, "-o", "x.png", preexec_fn=fill_disk,
                               env={"MESA_SHADER_CACHE_DISABLE": "true"})
        self.assertIn("x.png: cannot write", message)
        self.assertEqual((self.folder / "x.png").read_text(), "precious")
        self.assertEqual(os.listdir(self.folder), ["x.png"])
        with open("/dev/full", "w") as full:
            done = subprocess.run([PROGRAM, "--help"], stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 1)

    def test_no_gif_delay_is_short_enough_for_players_to_stretch(self):
        self.run_program("render", "--scene=swarm", *SMALL, "--duration=0.25", "--rate=50",
                         "-o", "r.gif")
        (clip,) = json.loads(self.run_program("inspect", "r.gif", "--json").stdout)["clips"]
        self.assertEqual(sum(clip["durations_ms"]), 250)

    def test_init_writes_the_shaders_and_overwrites_nothing(self):
        self.run_program("init", "a b/ü")
        folder = self.folder / "a b/ü"
        for shader in (ROOT / "shaders").rglob("*.*"):
            copy = folder / shader.relative_to(ROOT / "shaders")
            self.assertEqual(copy.read_bytes(), shader.read_bytes())
        self.assert_same(self.render(*SMALL, "--shaders", folder), self.render(*SMALL))
        (folder / "scroll.glsl").write_text("mine")
        (folder / "sheet.glsl").unlink()
        self.assertEqual(self.run_program("init", folder).stdout, f"{folder}/sheet.glsl\n")
        self.assertEqual((folder / "scroll.glsl").read_text(), "mine")
