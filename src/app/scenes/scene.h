/* A scene fills a sprite store and moves its sprites. The window, `render`, `bench` and the tests
 * all run the same scenes. Each kind is one `scene_kind`, listed in scene.c. */
#ifndef APP_SCENES_SCENE_H
#define APP_SCENES_SCENE_H

#include <spriteswarm.h>

/* What the swarm's sprites do; workload.h has the script. */
typedef enum workload { WORKLOAD_PLAIN, WORKLOAD_VARIED, WORKLOAD_CHURN, WORKLOAD_WORLD } workload;

typedef struct scene_setup {
    const sw_atlas *atlas;
    sw_renderer *renderer; /* for finding effects and setting uniforms */
    bool own_sheet;        /* the atlas is the user's, not the village's */
    int count;
    uint64_t seed;
    int clip;          /* for every character, or SW_NO_CLIP to let the scene choose */
    int effect;        /* for every character */
    sw_vec4 params;    /* likewise */
    int width, height; /* of the picture, in pixels */
    float zoom;        /* gallery: pixels to a texel, or 0 to choose */
    float sprite_size; /* swarm: the longer side of a frame, in pixels */
    workload workload; /* swarm */
    uint8_t alpha;     /* of every character */
    bool sort;         /* y order, even if the scene does not need it */
    sw_sprites_desc store;
} scene_setup;

typedef enum scene_framing {
    FRAMING_FIT,        /* all of `bounds` */
    FRAMING_FOCUS,      /* the same, but a window never opens below a pixel to a world unit */
    FRAMING_WHOLE_ZOOM, /* a whole number of pixels to a texel */
    FRAMING_STRETCH     /* `bounds` fills the picture, whatever its shape */
} scene_framing;

/* Sprites that come and go with the night, or are the command line's lights. They follow all the
 * scene's own. */
typedef struct scene_lamps {
    sw_sprite *sprites;
    int count, capacity;
    bool are_made, is_night;
    sw_sprite lantern;
    uint8_t glow; /* the alpha of those that are not lights */
} scene_lamps;

typedef struct scene {
    const struct scene_kind *kind;
    sw_sprites *sprites;
    int count;     /* of its characters, which are the store's first sprites; the rest is scenery */
    uint64_t seed; /* for dealing the next character */
    bool scripted; /* its characters are not to be added, removed or changed from outside */
    sw_vec2 focus; /* what to show in a window that is too small for the bounds */
    sw_vec2 low, high; /* the bounds: what a camera shows until it is moved */
    scene_framing framing;
    float texel_size;       /* in world units; 1 unless the scene changes it */
    sw_vec2 light_map_size; /* for the painted night of earlier shader folders */
    scene_lamps lamps;
    sw_color background;
    sw_map *map;      /* or NULL */
    void *state;      /* the kind's own, one block; freed with the scene */
    sw_error failure; /* of a step that could not add a sprite; the next draw reports it */
} scene;

typedef struct scene_kind {
    const char *name;
    const char *about;  /* what it shows, for the window's caption */
    const char *shader; /* the file to edit first, by its name in a shader folder */
    int effect;         /* of its characters, unless the user chooses another */
    sw_order order;
    bool plain;      /* no effects of its own: the baselines can draw it too */
    bool one_sprite; /* it holds one sprite, whatever the count */
    bool is_table;   /* it is laid out for its atlas and picture, and so anew when either changes */
    bool needs_village_atlas;
    bool (*build)(scene *scene, const scene_setup *setup, sw_error *error);
    /* Adds characters up to setup->count, near `at` unless that is NULL. May be NULL. */
    bool (*add)(scene *scene, const scene_setup *setup, const sw_vec2 *at, sw_error *error);
    void (*move)(scene *scene, double seconds); /* may be NULL; a steady one must not allocate */
    /* Adds what shines by night, with scene_add_lamp. `white` is sw_atlas_white's. May be NULL. */
    bool (*add_night)(scene *scene, const scene_setup *setup, int white, sw_error *error);
} scene_kind;

extern const scene_kind village_scene, crowd_scene, swarm_scene, scroll_scene, sheet_scene,
    single_scene, gallery_scene, map_scene;

enum { SCENE_KINDS = 8 };
extern const scene_kind *const scene_kinds[SCENE_KINDS];

bool scene_create(scene *scene, const scene_kind *kind, const scene_setup *setup, sw_error *error);
void scene_destroy(scene *scene);

/* Adds characters, or removes the latest, until there are setup->count. The others stay where they
 * are, and so do the bounds. If it fails, scene->count says how far it got. */
bool scene_set_count(scene *scene, const scene_setup *setup, const sw_vec2 *at, sw_error *error);

/* A zero handle on failure. */
sw_sprite scene_add_lamp(scene *scene, const sw_sprite_desc *desc, sw_error *error);
void scene_remove_lamps(scene *scene);

/* A round light at the origin. */
static inline sw_sprite_desc scene_light(int white, float radius, sw_color color, float strength) {
    return (sw_sprite_desc){.clip = white,
                            .scale_x = radius,
                            .scale_y = radius,
                            .color = color,
                            .params.z = strength - 1,
                            .blend = SW_BLEND_LIGHT};
}

/* Gives every character the setup's effect and params. */
void scene_set_effect(scene *scene, const scene_setup *setup);
void scene_set_map_effect(scene *scene, const scene_setup *setup);

/* The clip that the user chose, else one of the user's sheet at random, else the named one. */
int scene_pick_clip(const scene_setup *setup, const char *name, uint64_t *seed);

/* A random point within `radius` of `center`, most often near it. */
sw_vec2 scene_scatter(sw_vec2 center, float radius, uint64_t *seed);

/* The side of a square that fits three in four of the clips that scene_pick_clip can give. */
int scene_frame_side(const scene_setup *setup, const char *name);

/* Sets the bounds to the canvas of the scene's one sprite: as it is now, or over its whole clip. */
void scene_frame_sprite(scene *scene, const sw_atlas *atlas, bool whole_clip);

/* Moves the sprites, then advances every animation. */
void scene_step(scene *scene, double seconds);

#endif
