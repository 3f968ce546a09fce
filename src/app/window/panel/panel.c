#include "app/window/panel/panel.h"

#include "app/support/messages.h"
#include "app/support/system.h"
#include "app/window/panel/sections.h"
#include "app/window/workbench/bunnymark.h"
#include "app/window/workbench/capture.h"
#include "app/window/workbench/description.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PANEL_WIDTH = 320, CAPTION_WIDTH = 450, KEYS_WIDTH = 350, EDGE = 10 };
enum { LEAST_PICTURE = 200 }; /* the width beside the panel; with less, the picture goes under it */
enum { LEAST_PANEL = 140 };   /* its height there: a heading and a few sliders */
enum { MOST_ON_SLIDER = 4000000 };
enum { SECTION_EFFECTS, SECTION_TIMING, SECTION_ATLAS, SECTIONS };

struct panel {
    bool open[SECTIONS], has_drawn;
    slider_counts sliders; /* as in the last frame */
    int effect;            /* likewise */
    bool has_new_slider;   /* a shader has gained one, which has yet to come into use */
    int reveal[SECTIONS];  /* frames for which to scroll to it: the window takes a few to grow */
    int draw_calls;
    double count; /* as it is being dragged */
    bool choosing_count;
    atlas_view atlas;
};

panel *panel_open(GLFWwindow *window) {
    panel *panel = calloc(1, sizeof *panel);
    if (panel && ui_start(window))
        return panel;
    say("the panel could not start, so the window goes without it");
    free(panel);
    return NULL;
}

void panel_close(panel *panel) {
    if (!panel)
        return;
    canvas_free(&panel->atlas.sheet);
    canvas_free(&panel->atlas.frame);
    ui_stop();
    free(panel);
}

bool panel_takes_pointer(const panel *panel, double x, double y) {
    return panel && ui_covers(x, y);
}

void panel_give_keys(panel *panel, workbench *workbench) {
    if (!panel)
        return;
    workbench->shows_panel = true;
    ui_give_keys(true);
}

bool panel_has_keys(const panel *panel) {
    return panel && ui_has_keys();
}

bool panel_is_typing(const panel *panel) {
    return panel && ui_is_typing();
}

bool panel_escape(panel *panel) {
    return panel && ui_escape();
}

static const char *listed_name(const void *names, int index) {
    return ((const char *const *)names)[index];
}

int choose_from(const char *id, const char *const *names, int count, const char *current) {
    int index = count - 1;
    while (index > 0 && (!current || strcmp(names[index], current) != 0))
        index--;
    return ui_choice(id, &index, count, listed_name, names) ? index : -1;
}

int choose(const char *label, const char *const *names, int count, const char *current,
           float room_after) {
    char id[32];
    snprintf(id, sizeof id, "##%s", label);
    ui_name(label, UI_DIM, NAME_WIDTH);
    if (room_after > 0)
        ui_leave_room(room_after);
    return choose_from(id, names, count, current);
}

/* The count follows the slider, but waits for the last digit of a number that is being typed. */
static void show_count(panel *panel, workbench *workbench) {
    if (!panel->choosing_count)
        panel->count = workbench->asked.count;
    ui_name("count", UI_DIM, NAME_WIDTH);
    ui_leave_room(BUTTON_WIDTH);
    bool dragged =
        ui_slider("##count", &panel->count, 1, 1, MOST_ON_SLIDER, "%.0f", true) && !ui_is_typing();
    if (dragged && panel->count >= 100) { /* to two figures */
        double unit = pow(10, floor(log10(panel->count)) - 1);
        panel->count = round(panel->count / unit) * unit;
    }
    panel->choosing_count = ui_in_use();
    if ((dragged && panel->choosing_count) || ui_let_go())
        bunnymark_set_count(workbench, (int)fmin(fmax(panel->count, 1), SW_MAX_SPRITES));
    ui_tooltip("+ and - double and halve it. Ctrl+click any slider to type a value.");
    ui_same_line();
    if (ui_toggle("ramp", workbench->ramp.running, BUTTON_WIDTH))
        bunnymark_toggle_ramp(workbench);
    ui_tooltip("Adds sprites until the frame rate falls, and says how many held.");
}

static void show_scene(workbench *workbench) {
    const char *names[SCENE_KINDS];
    for (int i = 0; i < SCENE_KINDS; i++)
        names[i] = scene_kinds[i]->name;
    int chosen = choose("scene", names, SCENE_KINDS, workbench->stage.scene.kind->name, 0);
    if (chosen >= 0)
        workbench_set_scene(workbench, scene_kinds[chosen]);
}

static void show_section_buttons(panel *panel) {
    static const char *const names[SECTIONS] = {"Effects", "Timing", "Atlas"};
    float width = (ui_room() + UI_SPACING) / SECTIONS - UI_SPACING;
    for (int i = 0; i < SECTIONS; i++) {
        if (i)
            ui_same_line();
        panel->open[i] ^= ui_toggle(names[i], panel->open[i], fmaxf(width, 1));
    }
}

static void bring_up(panel *panel, workbench *workbench, int section, bool opens_panel) {
    enum { FRAMES_TO_GROW = 4 };
    panel->open[SECTION_EFFECTS] = panel->open[SECTION_ATLAS] = false; /* both would not fit */
    panel->open[section] = true;
    panel->reveal[section] = FRAMES_TO_GROW;
    workbench->shows_panel |= opens_panel && !workbench->asked.no_panel;
}

/* Whoever writes a uniform wants its slider, and so does whoever chooses an effect or a port,
 * unless they have closed the panel. A page opens on the picture alone. */
static void open_when_wanted(panel *panel, workbench *workbench) {
    const stage *stage = &workbench->stage;
    slider_counts now = count_sliders(stage), was = panel->sliders;
    int effect = sw_renderer_effect(stage->renderer, stage->options.effect);
    effect = effect > SW_EFFECT_NONE ? effect : stage->scene.kind->effect;
    panel->has_new_slider |= panel->has_drawn && now.all > was.all;
    bool shows_new = panel->has_new_slider && now.at_work > was.at_work;
    bool is_wanted = now.chosen && !workbench->closed_panel && (panel->has_drawn || !IN_BROWSER);
    if (shows_new || (effect && effect != panel->effect))
        bring_up(panel, workbench, SECTION_EFFECTS, shows_new || is_wanted);
    if (workbench->offers_cut) {
        panel->open[SECTION_TIMING] = false;
        bring_up(panel, workbench, SECTION_ATLAS, true);
    }
    panel->has_new_slider &= !shows_new;
    panel->sliders = now;
    panel->effect = effect;
    panel->has_drawn = true;
    workbench->offers_cut = false;
}

static bool is_to_reveal(panel *panel, int section) {
    return panel->reveal[section] && panel->reveal[section]--;
}

static void show_ways_out(workbench *workbench) {
    float width = fmaxf((ui_room() - UI_SPACING) / 2, 1);
    if (ui_toggle("record a GIF", workbench->recording.gif != NULL, width))
        capture_toggle_gif(workbench);
    ui_tooltip("Saves one loop of the picture, as G does.");
    ui_same_line();
    if (ui_button("copy as a command", width))
        copy_as_command(workbench);
    ui_tooltip("Copies the render line that draws this picture, as C does.");
}

/* Returns its height. */
static float show_controls(panel *panel, workbench *workbench, ui_box place) {
    ui_begin_window("controls", place, UI_CONTROLS);
    show_scene(workbench);
    show_count(panel, workbench);
    show_first_effect(workbench);
    show_section_buttons(panel);
    if (panel->open[SECTION_EFFECTS]) {
        ui_rule();
        show_effects(workbench);
        show_uniforms(workbench, is_to_reveal(panel, SECTION_EFFECTS));
    }
    if (panel->open[SECTION_TIMING]) {
        ui_rule();
        show_timing(workbench, panel->draw_calls);
    }
    if (panel->open[SECTION_ATLAS]) {
        ui_rule();
        show_atlas(&panel->atlas, workbench, is_to_reveal(panel, SECTION_ATLAS));
    }
    ui_rule();
    show_ways_out(workbench);
    return ui_end_window();
}

static void show_messages(const workbench *workbench, ui_box place) {
    const sw_error *errors[] = {&workbench->shader_error, &workbench->sheet_error};
    const notice *notice = &workbench->notice;
    /* A page shows failures itself, where they can be copied. */
    bool fresh = sw_now() < notice->until && !(IN_BROWSER && notice->failure);
    if (!fresh && errors[0]->code == SW_OK && errors[1]->code == SW_OK)
        return;
    ui_begin_window("messages", place, UI_TEXT_AT_BOTTOM);
    float width = fmaxf(place.width - EDGE, 1);
    for (int i = 0; i < 2; i++)
        if (errors[i]->code != SW_OK) {
            ui_wrapped_text(errors[i]->message, UI_ALARM, width);
            ui_wrapped_text(i == 0 && workbench->on_fallback_shaders
                                ? "The built-in shaders stand in until this is mended."
                                : "The last good version stays until this is mended.",
                            UI_DIM, width);
        }
    if (fresh)
        ui_wrapped_text(notice->text, notice->failure ? UI_ALARM : UI_PLAIN, width);
    ui_end_window();
}

static ui_box below(ui_box room, float height) {
    return (ui_box){room.x, room.y + height, room.width, room.height - height};
}

static ui_box at_most(ui_box room, float width) {
    return (ui_box){room.x, room.y, fminf(width, room.width), room.height};
}

static int to_pixels(float points) {
    return (int)(points * ui_pixels_per_point());
}

/* The controls are at the top right, and in a narrow window the picture goes under them. The
 * caption and the keys are at the top left of what remains, and messages at the bottom left. */
void panel_draw(panel *panel, workbench *workbench) {
    if (!panel)
        return;
    ui_box room = ui_begin_frame();
    room = (ui_box){EDGE, EDGE, room.width - 2 * EDGE, room.height - 2 * EDGE};
    ui_box top_left = room;
    covered covered = {0};
    open_when_wanted(panel, workbench);
    if (workbench->shows_panel) {
        float width = fminf(PANEL_WIDTH, room.width);
        bool wide = room.width >= width + LEAST_PICTURE;
        float most = wide ? room.height : fmaxf(room.height / 2, fminf(room.height, LEAST_PANEL));
        float height =
            show_controls(panel, workbench, (ui_box){EDGE + room.width - width, EDGE, width, most});
        if (wide) {
            top_left.width = room.width -= width + EDGE;
            covered.right = to_pixels(width + EDGE);
        } else {
            top_left = below(room, height + UI_SPACING);
            covered.top = to_pixels(EDGE + height);
        }
    } else {
        ui_give_keys(false);
    }
    if (workbench->shows_caption) {
        top_left =
            below(top_left, show_caption(workbench, at_most(top_left, CAPTION_WIDTH)) + UI_SPACING);
        if (workbench->stage.scene.kind->is_table) /* elsewhere it hides only a corner */
            covered.top = to_pixels(top_left.y);
    }
    if (workbench->shows_keys) {
        show_keys(at_most(top_left, KEYS_WIDTH));
        if (top_left.width >= KEYS_WIDTH + LEAST_PICTURE)
            covered.left = to_pixels(EDGE + KEYS_WIDTH);
    }
    show_messages(workbench, room);
    workbench->stage.camera.covered = covered;
    panel->draw_calls = ui_end_frame();
}
