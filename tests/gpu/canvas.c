#include "gpu/canvas.h"

#include "app/platform/context.h"
#include "app/platform/target.h"

#ifdef HAVE_EGL
#define EGL_NO_X11
#include <EGL/egl.h>
#endif

#include <stdlib.h>
#include <string.h>

static context gl_context;
static target gl_target;

/* A run that is meant for the GPU branches would pass for nothing if it took the software ones. */
static bool takes_the_branches_asked_for(void) {
    if (!getenv("SW_TEST_AS_GPU"))
        return true;
    trial trial = trial_begin(strip_atlas(0), (sw_sprites_desc){0}, (sw_renderer_desc){0});
    bool software = sw_renderer_stats(trial.renderer).software;
    trial_end(trial);
    if (software)
        print_error("%s was not taken for a GPU\n", (const char *)glGetString(GL_RENDERER));
    return !software;
}

/* The program asks only for desktop GL, so this swaps its context for one of ES. */
static bool change_to_es(sw_error *error) {
    *error = (sw_error){SW_ERROR_GL, "EGL gave no context of OpenGL ES 3"};
#ifdef HAVE_EGL
    static const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = gl_context.egl_display;
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, gl_context.egl_context);
    eglBindAPI(EGL_OPENGL_ES_API);
    gl_context.egl_context = eglCreateContext(display, NULL, EGL_NO_CONTEXT, wanted);
    return gl_context.egl_context &&
           eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl_context.egl_context) &&
           gladLoadGLES2(gl_context.load_gl) && canvas_is_es();
#else
    return false;
#endif
}

bool canvas_is_es(void) {
    return !strncmp((const char *)glGetString(GL_VERSION), "OpenGL ES", 9);
}

int canvas_open(void **fixture) {
    (void)fixture;
    return canvas_open_as(getenv("SW_TEST_ES"));
}

int canvas_open_as(bool es) {
    sw_error error;
    if (context_open_hidden(&gl_context, false, &error) && (!es || change_to_es(&error)) &&
        target_create(&gl_target, SIDE, SIDE, false, &error))
        return !takes_the_branches_asked_for();
    print_error("%s\n", error.message);
    return 1;
}

int canvas_close(void **fixture) {
    (void)fixture;
    target_destroy(&gl_target);
    context_close(&gl_context);
    return 0;
}

/* What ES has and WebGL 2 lacks, or has only in part. A call of one would crash the test. */
static sw_gl_function load_as_webgl(const char *name) {
    static const char *const lacking[] = {"Map", "Unmap", "Sync", "Binary", "GetBufferPointer"};
    for (size_t i = 0; i < sizeof lacking / sizeof *lacking; i++)
        if (strstr(name, lacking[i]))
            return NULL;
    return gl_context.load_gl(name);
}

sw_gl_loader canvas_loader(void) {
    return canvas_is_es() ? load_as_webgl : gl_context.load_gl;
}

trial trial_begin(sw_atlas *atlas, sw_sprites_desc store, sw_renderer_desc renderer) {
    sw_error error;
    renderer.load_gl = canvas_loader();
    trial made = {atlas, sw_sprites_create(atlas, &store, &error),
                  sw_renderer_create(atlas, &renderer, &error)};
    if (!made.sprites || !made.renderer)
        fail_msg("%s", error.message);
    return made;
}

void trial_end(trial trial) {
    sw_renderer_destroy(trial.renderer);
    sw_sprites_destroy(trial.sprites);
    sw_atlas_destroy(trial.atlas);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

sw_view view_at(float zoom) {
    sw_view view = sw_view_2d(0, 0, zoom, SIDE, SIDE);
    view.lend_depth = true;
    return view;
}

void canvas_clear(sw_color color) {
    glClearColor(color.r / 255.0F, color.g / 255.0F, color.b / 255.0F, color.a / 255.0F);
    glClear(GL_COLOR_BUFFER_BIT);
}

shot canvas_read(void) {
    shot picture;
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, picture.at);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return picture;
}

shot shoot(trial trial, sw_view view) {
    sw_error error;
    canvas_clear((sw_color){0, 0, 0, 0});
    if (!sw_renderer_draw(trial.renderer, trial.sprites, &view, &error))
        fail_msg("%s", error.message);
    return canvas_read();
}

int count_differing(const shot *a, const shot *b, int tolerance) {
    int count = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            sw_color p = a->at[y][x], q = b->at[y][x];
            count += abs(p.r - q.r) > tolerance || abs(p.g - q.g) > tolerance ||
                     abs(p.b - q.b) > tolerance || abs(p.a - q.a) > tolerance;
        }
    return count;
}

int count_covered(const shot *picture) {
    static const shot empty;
    return count_differing(picture, &empty, 0);
}

bool is_color(sw_color color, int r, int g, int b, int a) {
    return color.r == r && color.g == g && color.b == b && color.a == a;
}

sw_atlas *painted_atlas(int width, int height, sw_atlas_desc cut, sw_color (*paint)(int x, int y)) {
    sw_color *pixels = test_malloc((size_t)width * height * sizeof *pixels);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            pixels[y * width + x] = paint(x, y);
    sw_atlas *atlas = sw_atlas_from_pixels(&pixels->r, width, height, &cut, NULL);
    test_free(pixels);
    assert_non_null(atlas);
    return atlas;
}
