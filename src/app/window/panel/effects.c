/* Which effects the sprites have, and what those are given besides their uniforms. */
#include "app/window/panel/sections.h"
#include "app/window/workbench/stacks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The list for one layer of a stack, in which "none" takes it out. */
static void choose_layer(workbench *workbench, which_stack which, int layer) {
    const char *names[SW_MAX_EFFECTS];
    int count = 0;
    for (int i = 0; i < SW_MAX_EFFECTS; i++) {
        const sw_renderer *renderer = workbench->stage.renderer;
        names[count] = i && which == STACK_PASSES ? sw_renderer_pass_name(renderer, i - 1)
                                                  : sw_renderer_effect_name(renderer, i);
        count += names[count] && !strchr(names[count], '+');
    }
    qsort(names + 1, (size_t)count - 1, sizeof *names, by_name);
    char current[SW_LONGEST_PATH];
    bool exists = stack_layer(stack_on_show(workbench, which), layer, current);
    ui_push_id((int)which * SW_MAX_STACK + layer);
    int chosen = choose_from("##layer", names, count, exists ? current : NULL);
    ui_pop_id();
    if (chosen >= 0)
        stacks_set_layer(workbench, which, layer, chosen ? names[chosen] : NULL);
}

void show_first_effect(workbench *workbench) {
    ui_name("effect", UI_DIM, NAME_WIDTH);
    ui_leave_room(BUTTON_WIDTH);
    choose_layer(workbench, STACK_OWN, 0);
    ui_same_line();
    bool is_night = stack_find(stack_on_show(workbench, STACK_OVERALL), "night") >= 0;
    if (ui_toggle("night", is_night, BUTTON_WIDTH))
        stacks_toggle_night(workbench);
    ui_tooltip("Puts the night effect over everything, as N does.");
}

/* Each layer but the first, and an empty one to add to. */
static void show_upper_layers(workbench *workbench, which_stack which) {
    char below[SW_LONGEST_PATH];
    for (int layer = 1;
         layer < SW_MAX_STACK && stack_layer(stack_on_show(workbench, which), layer - 1, below);
         layer++) {
        char name[32];
        snprintf(name, sizeof name, "%s %.20s", which == STACK_PASSES ? "after" : "on top of",
                 below);
        ui_name(name, UI_DIM, LONG_NAME_WIDTH);
        ui_tooltip("Adds another, which reads what this one draws.");
        choose_layer(workbench, which, layer);
    }
}

static void show_params(workbench *workbench) {
    sw_vec4 params = workbench->asked.params;
    double values[] = {params.x, params.y, params.z, params.w};
    ui_name("s.params", UI_DIM, LONG_NAME_WIDTH);
    ui_tooltip("Each sprite's own four numbers, for its effect. Scenery keeps those that it has.");
    if (ui_number("##params", values, 4, 0.01, "%.3g"))
        workbench_set_params(workbench, (sw_vec4){(float)values[0], (float)values[1],
                                                  (float)values[2], (float)values[3]});
}

static uint8_t to_byte(float part) {
    return (uint8_t)lroundf(fminf(fmaxf(part, 0), 1) * 255);
}

static void show_background(workbench *workbench) {
    sw_color now = stage_background(&workbench->stage);
    float parts[] = {now.r / 255.0F, now.g / 255.0F, now.b / 255.0F, now.a / 255.0F};
    bool chosen = workbench->asked.has_background;
    ui_name("background", chosen ? UI_ACCENT : UI_DIM, LONG_NAME_WIDTH);
    if (chosen)
        ui_leave_room(BUTTON_WIDTH);
    if (ui_color("##background", parts, 4)) {
        sw_color color = {to_byte(parts[0]), to_byte(parts[1]), to_byte(parts[2]),
                          to_byte(parts[3])};
        if (!now.a && memcmp(&now, &color, 3) != 0) /* or the new colour could not be seen */
            color.a = 255;
        workbench_set_background(workbench, &color);
    }
    if (!chosen)
        return;
    ui_same_line();
    if (ui_button("reset##background", BUTTON_WIDTH))
        workbench_set_background(workbench, NULL);
}

void show_effects(workbench *workbench) {
    show_upper_layers(workbench, STACK_OWN);
    show_params(workbench);
    ui_name("over everything", UI_DIM, LONG_NAME_WIDTH);
    ui_tooltip("An effect that is stacked on every sprite, scenery included.");
    choose_layer(workbench, STACK_OVERALL, 0);
    show_upper_layers(workbench, STACK_OVERALL);
    show_background(workbench);
    ui_name("pass", UI_DIM, LONG_NAME_WIDTH);
    ui_tooltip("A shader that works on the finished picture.");
    ui_leave_room(BUTTON_WIDTH);
    choose_layer(workbench, STACK_PASSES, 0);
    ui_same_line();
    if (ui_toggle("lit", workbench->asked.lit, BUTTON_WIDTH))
        workbench_set_lit(workbench, !workbench->asked.lit);
    ui_tooltip("Sends every sprite through lighting.glsl.");
    show_upper_layers(workbench, STACK_PASSES);
    ui_rule();
}
