/* Night Watch, a small game on SDL2. This file has the window, the input and the frame. */
#include "soak.h"
#include "world.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] = "usage: game [--soak SECONDS]\n"
                            "Arrows or WASD walk, the mouse aims, and a click blasts a ghost.\n";

static SDL_Window *open_window(void) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return NULL;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_Rect screen = {0, 0, 1920, 1080};
    SDL_GetDisplayBounds(0, &screen);
    return SDL_CreateWindow("Night Watch", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                            screen.w * 3 / 4, screen.h * 3 / 4,
                            SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

/* Returns false to quit. A click counts even if it falls between two frames. */
static bool read_input(SDL_Window *window, controls *input) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
        input->click |= event.type == SDL_MOUSEBUTTONDOWN;
    }
    int x, y, points, pixels; /* a dense display has several pixels to the mouse's point */
    SDL_GetMouseState(&x, &y);
    SDL_GetWindowSize(window, &points, NULL);
    SDL_GL_GetDrawableSize(window, &pixels, NULL);
    input->pointer = (sw_vec2){(float)x * pixels / points, (float)y * pixels / points};
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    input->heading.x = (down[SDL_SCANCODE_RIGHT] || down[SDL_SCANCODE_D]) -
                       (down[SDL_SCANCODE_LEFT] || down[SDL_SCANCODE_A]);
    input->heading.y = (down[SDL_SCANCODE_UP] || down[SDL_SCANCODE_W]) -
                       (down[SDL_SCANCODE_DOWN] || down[SDL_SCANCODE_S]);
    return true;
}

static sw_view view_of(SDL_Window *window, const world *w) {
    int width, height;
    SDL_GL_GetDrawableSize(window, &width, &height);
    int zoom = SDL_max(1, (height + 135) / 270);
    return sw_view_2d(w->at.x, w->at.y, zoom, width, height);
}

/* The ground covers the window, so there is nothing to clear: this one draw is the whole picture.
 */
static bool draw(SDL_Window *window, sw_renderer *renderer, world *w, sw_error *error) {
    sw_view view = view_of(window, w);
    world_frame(w, &view);
    if (!sw_renderer_draw(renderer, w->sprites, &view, error))
        return false;
    SDL_GL_SwapWindow(window);
    return true;
}

static bool play(SDL_Window *window, sw_renderer *renderer, world *w, soak *run, sw_error *error) {
    controls input = {.click = false};
    double simulated = run->start = sw_now();
    while (read_input(window, &input)) {
        if (SDL_GetWindowFlags(window) & SDL_WINDOW_MINIMIZED) {
            SDL_WaitEvent(NULL);
            continue;
        }
        sw_reloaded reloaded = sw_reload(&w->atlas, &w->sprites, 1, &renderer, 1, error);
        if (reloaded == SW_RELOAD_SHEETS)
            world_find_clips(w);
        else if (reloaded == SW_RELOAD_SHEETS_FAILED || reloaded == SW_RELOAD_SHADERS_FAILED)
            fprintf(stderr, "game: %s\n", error->message);

        double now = sw_now();
        simulated = SDL_max(simulated, now - 0.25); /* a long stall is not made up for */
        while (simulated + STEP <= now) {
            simulated += STEP;
            sw_view view = view_of(window, w);
            world_step(w, run->seconds > 0 ? soak_controls(w, &view) : input, &view);
            input.click = false;
        }
        if (!draw(window, renderer, w, error))
            return false;
        if (run->seconds > 0 && !soak_continues(run, w, renderer))
            break;
    }
    return true;
}

static bool load_and_play(SDL_Window *window, soak *run, sw_error *error) {
    static world w;
    sw_renderer_desc desc = {.load_gl = (sw_gl_loader)SDL_GL_GetProcAddress};
    w.atlas = world_load_art(error);
    sw_renderer *renderer = w.atlas ? sw_renderer_create(w.atlas, &desc, error) : NULL;
    bool played = renderer && sw_renderer_load_shaders(renderer, ART, error) &&
                  world_begin(&w, renderer, error) && play(window, renderer, &w, run, error);
    sw_sprites_destroy(w.sprites);
    sw_renderer_destroy(renderer);
    sw_atlas_destroy(w.atlas);
    return played;
}

int main(int argc, char **argv) {
    soak run = {.seconds = argc == 3 && !strcmp(argv[1], "--soak") ? strtod(argv[2], NULL) : 0};
    if (argc != 1 && !(run.seconds > 0)) {
        fputs(usage, stderr);
        return 2;
    }
    SDL_SetMainReady();
    SDL_Window *window = open_window();
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    if (!context) {
        fprintf(stderr, "game: no window with OpenGL 3.3: %s\n", SDL_GetError());
        SDL_Quit();
        return 1;
    }
    SDL_GL_SetSwapInterval(1);

    sw_error error;
    bool played = load_and_play(window, &run, &error);
    if (!played)
        fprintf(stderr, "game: %s\n", error.message);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return played && soak_passed(&run) ? 0 : 1;
}
