/* An AnimationPlayer's tracks set a sprite's properties at given times. Each span between two keys
 * is a frame of the clip. */
#include "atlas/formats/godot.h"

#include "atlas/finder.h"
#include "base/memory.h"

typedef enum property { FRAME, FRAME_COORDS, TEXTURE, COLUMNS, ROWS, REGION, PROPERTIES } property;

typedef struct track {
    const cJSON *time, *value; /* of its next key */
    double since, from;        /* the time and the number of its last */
    bool glides;               /* through the numbers between its keys */
} track;

/* The property of the node that a path such as Body/Sprite:frame sets, or PROPERTIES. */
static property property_of(const char *path, const cJSON *node) {
    static const char *const names[] = {"frame",   "frame_coords", "texture",
                                        "hframes", "vframes",      "region_rect"};
    const char *last = path ? sw_base_name(path) : "", *colon = strchr(last, ':');
    const char *name = sw_json_string(node, "[name");
    last += *last == '%';
    const size_t length = colon ? (size_t)(colon - last) : 0;
    const bool is_root = colon && !sw_json_member(node, "[parent") && length == strspn(last, ".");
    property found = FRAME;
    if (!is_root && !(colon && length == strlen(name) && !memcmp(last, name, length)))
        return PROPERTIES;
    while (found < PROPERTIES && strcmp(colon + 1, names[found]) != 0)
        found++;
    return found;
}

/* A track's fields come together, with its path before its keys. */
static bool find_tracks(const cJSON *animation, const cJSON *node, track tracks[PROPERTIES]) {
    property found = PROPERTIES;
    bool is_enabled = true, any = false;
    SW_EACH_IN (field, animation) {
        const char *last = strncmp(field->string, "tracks/", 7) ? "" : sw_base_name(field->string);
        if (!strcmp(last, "type"))
            is_enabled = true;
        if (!strcmp(last, "enabled"))
            is_enabled = !field->valuestring || strcmp(field->valuestring, "false") != 0;
        if (!strcmp(last, "path"))
            found = property_of(cJSON_GetStringValue(field->child), node);
        const cJSON *times = sw_json_member(field, "times"),
                    *values = sw_json_member(field, "values");
        if (!strcmp(last, "keys") && found < PROPERTIES && is_enabled && times && values &&
            times->child && values->child) {
            tracks[found] =
                (track){times->child, values->child, .from = NAN,
                        .glides = found == FRAME && sw_json_number(field, "update") == 0};
            any = true;
        }
    }
    return any;
}

static void apply(sw_godot_sprite *sprite, property what, sw_godot_value value) {
    if (what == FRAME)
        sprite->frame = sw_json_value(value.value);
    else if (what == FRAME_COORDS)
        sprite->frame = sw_godot_element(value.value, 1, 0) * sprite->columns +
                        sw_godot_element(value.value, 0, 0);
    else if (what == TEXTURE)
        sprite->texture = value;
    else if (what == REGION)
        sprite->region = value.value;
    else
        *(what == COLUMNS ? &sprite->columns : &sprite->rows) =
            fmax(trunc(sw_json_value(value.value)), 1);
}

/* Takes the keys up to `now`, and a first key whenever it comes. Returns the time of the next
 * change.
 */
static double reach(sw_godot_sprite *sprite, track *tracks, const sw_godot_file *file, double now) {
    double next = INFINITY;
    for (int what = PROPERTIES - 1; what >= 0; what--) { /* the grid before the cell */
        track *t = &tracks[what];
        if (t->value && now == 0)
            apply(sprite, (property)what, (sw_godot_value){file, t->value});
        for (; t->time && t->value && !(sw_json_value(t->time) > now); t->time = t->time->next) {
            apply(sprite, (property)what, (sw_godot_value){file, t->value});
            *t = (track){t->time, t->value->next, sw_json_value(t->time), sprite->frame, t->glides};
        }
        if (!t->time || !t->value)
            continue;
        const double until = sw_json_value(t->time), steps = sw_json_value(t->value) - t->from;
        const double each = (until - t->since) / fabs(steps),
                     done = floor((now - t->since) / each + 1e-6);
        next = fmin(next, until);
        if (t->glides && fabs(steps) > 1 && t->since + (done + 1) * each > now) {
            sprite->frame = t->from + copysign(done, steps);
            next = done + 1 < fabs(steps) ? fmin(next, t->since + (done + 1) * each) : next;
        }
    }
    return next;
}

typedef struct playing {
    sw_godot *godot;
    sw_godot_value node;
    const char *owner;
    double speed;
} playing;

static bool add_animation(const playing *with, sw_godot_value animation, const char *name) {
    track tracks[PROPERTIES] = {{NULL, NULL, 0, 0, false}};
    if (!sw_godot_follow(with->godot, &animation) ||
        !sw_godot_take_steps(with->godot, 1 + cJSON_GetArraySize(animation.value)))
        return false;
    if (!strcmp(name, "RESET") || !find_tracks(animation.value, with->node.value, tracks))
        return true;
    const double length = fmax(sw_json_number_or(animation.value, "length", 1), 1e-5);
    const double loop = sw_json_number_or(animation.value, "loop_mode",
                                          sw_godot_says(animation.value, "loop", "true"));
    sw_godot_sprite sprite = sw_godot_sprite_of(with->node);
    double next = 0;
    while (next < length - 1e-6) {
        const double now = next;
        next = fmin(reach(&sprite, tracks, animation.file, now), length);
        /* Times are written as floats of six digits. */
        if (!sw_godot_show(with->godot, &sprite, name,
                           round((next - now) * 1e6) / 1e3 / with->speed))
            return false;
    }
    return sw_godot_end_clip(
        with->godot, with->owner,
        (sw_clip){name, .direction = loop == 2 ? SW_PINGPONG : SW_FORWARD, .repeat = loop == 0});
}

static bool add_library(const playing *with, sw_godot_value library) {
    if (!sw_godot_follow(with->godot, &library))
        return false;
    SW_EACH_IN (entry, sw_json_member(library.value, "_data")) {
        if (entry->string &&
            !add_animation(with, (sw_godot_value){library.file, entry}, entry->string))
            return false;
    }
    return true;
}

/* Godot 3 lists animations as anims/NAME, and Godot 4 has libraries of them. */
bool sw_godot_add_player(sw_godot *godot, sw_godot_value player, sw_godot_value node,
                         const char *owner) {
    static const char *const speeds[] = {"playback/speed", "playback_speed", "speed_scale"};
    playing with = {godot, node, owner, 1};
    for (int i = 0; i < SW_COUNT_OF(speeds); i++)
        with.speed = sw_json_number_or(player.value, speeds[i], with.speed);
    SW_EACH_IN (field, player.value) {
        const sw_godot_value value = {player.file, field};
        if (!sw_godot_take_steps(godot, 1) ||
            (!strncmp(field->string, "anims/", 6) &&
             !add_animation(&with, value, field->string + 6)) ||
            (!strncmp(field->string, "libraries/", 10) && !add_library(&with, value)))
            return false;
    }
    SW_EACH_IN (library, sw_json_member(player.value, "libraries")) {
        if (!sw_godot_take_steps(godot, 1) ||
            !add_library(&with, (sw_godot_value){player.file, library}))
            return false;
    }
    return true;
}
