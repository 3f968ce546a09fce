/* The rules of Night Watch. A wizard must last until dawn in a wood of 20,000 ghosts. His staff
 * fires toward the pointer, coins make it stronger, and it slowly charges a blast for the ghost
 * that is clicked. There is no GL or SDL here.
 *
 * What a sprite is to the game is its user data, a `thing`. World units are texels. */
#ifndef WORLD_H
#define WORLD_H

#include <spriteswarm.h>

#define STEP (1.0F / 60)
enum { GHOSTS = 20000, GAUGES = 3 };

typedef enum thing_kind { NOTHING, GHOST, BOLT, COIN } thing_kind;
typedef enum facing { DOWN, UP, SIDE } facing;

/* A clip of the wizard's is IDLE or WALK, plus a facing. */
enum { IDLE, WALK = 3, DRIFT = 6, BITE, GLINT, SPIN, SHADOW, DOT, CLIPS };

typedef struct thing {
    thing_kind kind;
    int health;
    sw_vec2 heading; /* of a ghost that has not seen the wizard */
    sw_sprite bar;
} thing;

typedef struct controls {
    sw_vec2 heading, pointer; /* the pointer is on the screen */
    bool click;
} controls;

typedef struct world {
    sw_atlas *atlas;
    sw_sprites *sprites;
    int clips[CLIPS], ghost_effect;

    sw_sprite wizard, ground, target, score, gauges[GAUGES];
    sw_vec2 at;
    facing facing;
    float health, charge; /* 0 to 1 */
    float hurt, reload;   /* seconds to go */
    float clock;
    int night, coins, banished;
} world;

sw_atlas *world_load_art(sw_error *error);

/* For a zeroed world that has been given its atlas. */
bool world_begin(world *w, const sw_renderer *renderer, sw_error *error);

/* Again after each reload, since a clip's number may change. */
void world_find_clips(world *w);

void world_step(world *w, controls input, const sw_view *view);

/* Fits the ground and the score to the view that is about to be drawn. */
void world_frame(world *w, const sw_view *view);

#endif
