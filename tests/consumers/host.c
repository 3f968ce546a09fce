/* A host with its own glad, stb_image and cJSON, set up in ways that would break the library if it
 * shared them. It draws a sheet with two renderers, side by side, and reads the pixels back. */
#include <spriteswarm.h>

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <cJSON.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) require(condition, #condition)

static const uint8_t red_over_blue[] = {255, 0, 0, 255, 0, 0, 255, 255};
static const char descriptor[] =
    "{\"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 2}}},"
    " \"meta\": {\"image\": \"host.png\"}}";

static sw_error error;
static int json_allocations;

static void require(bool good, const char *what) {
    if (!good) {
        fprintf(stderr, "host: not true: %s. %s\n", what, error.message);
        exit(1);
    }
}

static void *counted_malloc(size_t size) {
    json_allocations++;
    return malloc(size);
}

static sw_atlas *load_sheet(void) {
    REQUIRE(stbi_write_png("host.png", 1, 2, 4, red_over_blue, 4));
    REQUIRE(sw_write_file("host.json", descriptor, strlen(descriptor), &error));
    stbi_set_flip_vertically_on_load(true);
    cJSON_InitHooks(&(cJSON_Hooks){counted_malloc, free});

    sw_atlas *atlas = sw_atlas_load("host.json", NULL, &error);
    REQUIRE(atlas);
    printf("cJSON is %s\n", json_allocations ? "shared" : "private");

    int width, height;
    uint8_t *flipped = stbi_load("host.png", &width, &height, NULL, 4);
    REQUIRE(flipped && memcmp(flipped, red_over_blue + 4, 4) == 0);
    stbi_image_free(flipped);
    cJSON *json = cJSON_Parse(descriptor);
    REQUIRE(cJSON_GetArraySize(json) == 2 && json_allocations);
    cJSON_Delete(json);
    return atlas;
}

int main(void) {
    REQUIRE(glfwInit());
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(64, 64, "host", NULL, NULL);
    REQUIRE(window);
    glfwMakeContextCurrent(window);
    GladGLContext gl;
    REQUIRE(gladLoadGLContext(&gl, glfwGetProcAddress));

    sw_atlas *atlas = load_sheet();
    sw_sprites *sprites = sw_sprites_create(atlas, &(sw_sprites_desc){.threads = 1}, &error);
    REQUIRE(sprites && sw_sprite_add(sprites, NULL, &error).generation);
    sw_renderer *renderers[2];
    for (int i = 0; i < 2; i++) {
        renderers[i] =
            sw_renderer_create(atlas, &(sw_renderer_desc){.load_gl = glfwGetProcAddress}, &error);
        REQUIRE(renderers[i]);
    }

    gl.Clear(GL_COLOR_BUFFER_BIT);
    for (int i = 0; i < 2; i++) {
        sw_view view = sw_view_2d(0, 0, 8, 32, 64);
        view.x = 32 * i;
        REQUIRE(sw_renderer_draw(renderers[i], sprites, &view, &error));
    }
    for (int i = 0; i < 2; i++) {
        uint8_t seen[8];
        gl.ReadPixels(16 + 32 * i, 36, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, seen);
        gl.ReadPixels(16 + 32 * i, 28, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, seen + 4);
        REQUIRE(memcmp(seen, red_over_blue, sizeof seen) == 0);
        sw_renderer_destroy(renderers[i]);
    }
    REQUIRE(gl.GetError() == GL_NO_ERROR);

    sw_sprites_destroy(sprites);
    sw_atlas_destroy(atlas);
    glfwTerminate();
    return 0;
}
