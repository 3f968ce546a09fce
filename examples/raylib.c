/* Sprites among raylib's own drawing, on the screen and in a render texture:
 *   raylib SHEET CLIP [PICTURE.png]
 * With a PICTURE, it saves its tenth frame there and stops. */
#include <spriteswarm.h>

#include <raylib.h>
#include <rlgl.h>

#include <stdio.h>
#include <stdlib.h>

#if RAYLIB_VERSION_MAJOR >= 6
#define LOAD_GL ((sw_gl_loader)(sw_gl_function)rlGetProcAddress)
#else /* it has GLFW inside it */
sw_gl_function glfwGetProcAddress(const char *name);
#define LOAD_GL glfwGetProcAddress
#endif

static sw_error error;

static void require(bool good) {
    if (!good) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

/* The same for either target: only its size differs. */
static void draw_scene(sw_renderer *renderer, sw_sprites *sprites, int width, int height,
                       float zoom) {
    ClearBackground(DARKBLUE);
    DrawText("raylib, behind", 10, height / 2 - 40, 30, SKYBLUE);
    rlDrawRenderBatchActive(); /* raylib holds its drawing back until this */
    sw_view view = sw_view_2d(0, 0, zoom, width, height);
    require(sw_renderer_draw(renderer, sprites, &view, &error));
    DrawText("raylib, in front", 10, height / 2 - 10, 30, GOLD);
}

int main(int argc, char **argv) {
    if (argc != 3 && argc != 4) {
        fputs("usage: raylib SHEET CLIP [PICTURE.png]\n", stderr);
        return 2;
    }
    SetTraceLogLevel(LOG_WARNING);
    InitWindow(640, 400, "spriteswarm in raylib");
    SetTargetFPS(60);
    RenderTexture2D inset = LoadRenderTexture(260, 130);

    sw_atlas *atlas = sw_atlas_load(argv[1], NULL, &error);
    require(atlas);
    sw_sprites *sprites = sw_sprites_create(atlas, NULL, &error);
    require(sprites);
    sw_renderer *renderer =
        sw_renderer_create(atlas, &(sw_renderer_desc){.load_gl = LOAD_GL}, &error);
    require(renderer);
    for (int i = -3; i <= 3; i++) {
        sw_sprite_desc look = {.clip = sw_atlas_clip(atlas, argv[2]), .x = 20 * (float)i};
        require(sw_sprite_add(sprites, &look, &error).generation);
    }
    sw_label_desc label = {argv[2], .align = SW_ALIGN_CENTER, .outline = 1};
    require(sw_label_add(sprites, &label, &(sw_sprite_desc){.y = -12}, &error).generation);

    for (int frame = 1; !WindowShouldClose() && (argc == 3 || frame <= 10); frame++) {
        sw_sprites_advance(sprites, GetFrameTime());
        BeginTextureMode(inset);
        draw_scene(renderer, sprites, inset.texture.width, inset.texture.height, 2);
        EndTextureMode();

        BeginDrawing();
        draw_scene(renderer, sprites, GetRenderWidth(), GetRenderHeight(), 4);
        /* To raylib, a render texture is upside down. */
        DrawTextureRec(inset.texture, (Rectangle){0, 0, 260, -130}, (Vector2){370, 10}, LIGHTGRAY);
        if (argc == 4 && frame == 10) {
            rlDrawRenderBatchActive();
            Image picture = LoadImageFromScreen();
            ExportImage(picture, argv[3]);
            UnloadImage(picture);
        }
        EndDrawing();
    }

    sw_renderer_destroy(renderer);
    sw_sprites_destroy(sprites);
    sw_atlas_destroy(atlas);
    UnloadRenderTexture(inset);
    CloseWindow();
    return 0;
}
