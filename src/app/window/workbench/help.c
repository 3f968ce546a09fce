#include "app/window/workbench/help.h"

#include "app/support/system.h"

#include <string.h>

const key_help help_keys[] = {{"drag, arrows", "pan"},
                              {"wheel, PgUp/Dn", "zoom"},
                              {"Home", "show everything"},
                              {"1 to 8", "pick a scene"},
                              {"2  4  5", "the ports: crowd, scroll, sheet"},
                              {"N", "night, day"},
                              {"", ""},
                              {"+  -", "double, halve the count"},
                              {"right button", "pour more in"},
                              {"R", "ramp until it slows"},
                              {"Space  .", "pause, step"},
                              {"", ""},
                              {"drop files", "open a map or sheets"},
                              {"G", "record one loop as a GIF"},
                              {"C", "copy as a command"},
                              {"F1  F2", "panel, caption"},
                              {"Tab", "work the panel by keys"},
#if !IN_BROWSER
                              {"F11  F12", "fullscreen, screenshot"},
#endif
                              {"H  ?", "this list"},
                              {"Esc", IN_BROWSER ? "close, leave" : "close, quit"},
                              {NULL, NULL}};

void help_print_keys(void) {
    for (const key_help *line = help_keys; line->keys; line++)
        if (*line->keys)
            fprintf(stderr, "  %-16s%s\n", line->keys, line->action);
}

/* The path of the file of that name in the shader folder, if the latest load read one. */
static const char *find_on_disk(const sw_renderer *renderer, const char *name) {
    const char *path;
    for (int i = 0; (path = sw_renderer_shader_file(renderer, i)); i++) {
        size_t length = strlen(path), tail = strlen(name);
        if (length > tail && !strcmp(path + length - tail, name) && path[length - tail - 1] == '/')
            break;
    }
    return path;
}

void help_shader_name(const workbench *workbench, char *name, size_t size) {
    const options *options = &workbench->stage.options;
    const char *effect =
        options->effect || stage_took_from_map(options->over) ? options->effect : options->over;
    if (effect && strrchr(effect, '+'))
        effect = strrchr(effect, '+') + 1;
    int number = sw_renderer_effect(workbench->stage.renderer, effect);
    const char *pass = options->pass && strrchr(options->pass, '+')
                           ? strrchr(options->pass, '+') + 1
                           : options->pass;
    if (pass && !options->effect && !stage_took_from_map(options->pass) &&
        stage_has_pass(&workbench->stage, pass))
        snprintf(name, size, "passes/%s.glsl", pass);
    else if (number > SW_EFFECT_NONE)
        snprintf(name, size, "%s%s.glsl", number > SW_EFFECT_SHEET ? "effects/" : "", effect);
    else
        snprintf(name, size, "%s", options->scene->shader);
}

bool help_shader_file(const workbench *workbench, char *name, size_t size) {
    help_shader_name(workbench, name, size);
    const char *path = find_on_disk(workbench->stage.renderer, name);
    if (!path)
        return false;
    const char *start = path + strlen(path) - strlen(name) - 1;
    while (start > path && start[-1] == '/')
        start--;
    while (start > path && start[-1] != '/' && start[-1] != '\\')
        start--;
    snprintf(name, size, "%s", start);
    return true;
}
