/* The benchmark's scene: tinted sprites that bounce off the edges, as its workload's script says.
 *
 * It shows the two ways to move sprites. Where all of them move, it borrows the store's arrays and
 * keeps each velocity in the sprite's user data. Where few do, it calls a setter for each, so that
 * the rest cost nothing. */
#include "app/scenes/swarm.h"

#include "base/memory.h"

enum { GROUP = 16 };

typedef struct mover {
    sw_sprite sprite;
    sw_vec2 position, velocity;
} mover;

typedef struct swarm {
    script script;
    int mover_count; /* 0 unless few move */
    mover movers[];
} swarm;

typedef struct move_job {
    sw_vec2 *position, *velocity;
    sw_vec2 size;
    float steps;
} move_job;

static bool few_move(const swarm *swarm) {
    return swarm->script.workload == WORKLOAD_WORLD;
}

static mover *mover_with(swarm *swarm, uint32_t id) {
    return id % WORLD_SPRITES_PER_MOVER ? NULL : &swarm->movers[id / WORLD_SPRITES_PER_MOVER];
}

void swarm_follow_atlas(scene *scene, const sw_atlas *atlas) {
    script *script = &((swarm *)scene->state)->script;
    script->atlas = sw_atlas_describe(atlas);
    script->clip = SW_NO_CLIP;
}

script swarm_script(const scene *scene) {
    return ((const swarm *)scene->state)->script;
}

sw_vec2 *swarm_velocity(scene *scene, sw_sprite sprite) {
    if (!few_move(scene->state))
        return sw_sprite_user_data(scene->sprites, sprite);
    mover *mover = mover_with(scene->state, sprite.id);
    return mover ? &mover->velocity : NULL;
}

/* The new sprite gets `id`, which is the only one below the count that is free. */
static bool spawn(scene *scene, int id, sw_error *error) {
    swarm *swarm = scene->state;
    dealt_sprite dealt;
    script_deal(&swarm->script, id, &dealt);
    sw_sprite sprite = sw_sprite_add(scene->sprites, &dealt.desc, error);
    if (!sprite.generation)
        return false;
    if (!few_move(swarm))
        *swarm_velocity(scene, sprite) = dealt.velocity;
    else if (mover_with(swarm, id))
        *mover_with(swarm, id) = (mover){sprite, {dealt.desc.x, dealt.desc.y}, dealt.velocity};
    return true;
}

static bool build(scene *scene, const scene_setup *setup, sw_error *error) {
    int movers = setup->workload == WORKLOAD_WORLD
                     ? (setup->count + WORLD_SPRITES_PER_MOVER - 1) / WORLD_SPRITES_PER_MOVER
                     : 0;
    swarm *swarm = sw_allocate(1, sizeof *swarm + (size_t)movers * sizeof(mover), error);
    if (!swarm)
        return false;
    scene->state = swarm;
    swarm->script = script_for(setup);
    swarm->mover_count = movers;
    scene->texel_size = swarm->script.texel_size;
    scene->count = setup->count;
    scene->scripted = workload_replaces_sprites(setup->workload);
    script_aim(&swarm->script, scene);
    bool built =
        few_move(swarm) || sw_sprites_set_user_size(scene->sprites, sizeof(sw_vec2), error);
    for (int id = 0; built && id < setup->count; id++)
        built = spawn(scene, id, error);
    return built;
}

static bool add(scene *scene, const scene_setup *setup, const sw_vec2 *at, sw_error *error) {
    /* The sheet or the effect may be another by now. With no steps, sprites start out of phase. */
    script script = script_for(setup), *running = &((swarm *)scene->state)->script;
    script.world = running->world;
    script.texel_size = running->texel_size;
    script.seed = running->seed;
    for (; scene->count < setup->count; scene->count++) {
        dealt_sprite dealt;
        script_deal(&script, scene->count, &dealt);
        if (at) {
            dealt.desc.x = SW_MIN(SW_MAX(at->x, 0), script.world.x);
            dealt.desc.y = SW_MIN(SW_MAX(at->y, 0), script.world.y);
        }
        sw_sprite sprite = sw_sprite_add(scene->sprites, &dealt.desc, error);
        if (!sprite.generation)
            return false;
        *swarm_velocity(scene, sprite) = dealt.velocity;
    }
    running->seed = script.seed;
    return true;
}

/* Turns round, and stays put, if the step would cross an edge. */
static void bounce(float *position, float *velocity, float steps, float size) {
    float next = *position + *velocity * steps;
    if (next < 0 || next > size)
        *velocity = -*velocity;
    else
        *position = next;
}

/* Bounces are rare, so a group first tries the plain step, which compiles to vector code. */
static bool glide(float *restrict position, const float *velocity, const float *limits,
                  float steps) {
    int outside = 0;
    for (int i = 0; i < 2 * GROUP; i++) {
        float next = position[i] + velocity[i] * steps;
        outside |= (next < 0) | (next > limits[i]);
    }
    for (int i = 0; !outside && i < 2 * GROUP; i++)
        position[i] += velocity[i] * steps;
    return !outside;
}

static void move_range(void *context, int begin, int end) {
    const move_job job = *(const move_job *)context;
    float limits[2 * GROUP];
    for (int i = 0; i < 2 * GROUP; i++)
        limits[i] = i % 2 ? job.size.y : job.size.x;
    for (int first = begin; first < end; first += GROUP) {
        if (first + GROUP <= end &&
            glide(&job.position[first].x, &job.velocity[first].x, limits, job.steps))
            continue;
        for (int i = first; i < first + GROUP && i < end; i++) {
            bounce(&job.position[i].x, &job.velocity[i].x, job.steps, job.size.x);
            bounce(&job.position[i].y, &job.velocity[i].y, job.steps, job.size.y);
        }
    }
}

/* The holes that removed sprites left glide along with the rest: that is cheaper than a test. */
static void move_all(scene *scene, sw_vec2 size, float steps) {
    sw_arrays all = sw_sprites_borrow_sparse(scene->sprites, SW_FIELD_POSITION);
    move_job job = {all.position, all.user_data, size, steps};
    sw_sprites_parallel_for(scene->sprites, all.count, move_range, &job);
}

static void move_few(scene *scene, sw_vec2 size, float steps) {
    swarm *swarm = scene->state;
    for (mover *mover = swarm->movers; mover < swarm->movers + swarm->mover_count; mover++) {
        bounce(&mover->position.x, &mover->velocity.x, steps, size.x);
        bounce(&mover->position.y, &mover->velocity.y, steps, size.y);
        sw_sprite_set_position(scene->sprites, mover->sprite, mover->position.x, mover->position.y);
    }
}

/* Each victim's handle is a cache miss. Looked up a group at a time, the misses overlap. */
static void replace(scene *scene, int victims) {
    swarm *swarm = scene->state;
    for (int first = 0; first < victims; first += GROUP) {
        int count = SW_MIN(victims - first, GROUP);
        sw_sprite group[GROUP];
        for (int i = 0; i < count; i++)
            group[i].id = script_victim(&swarm->script, first + i, victims);
        for (int i = 0; i < count; i++)
            group[i] = sw_sprites_find(scene->sprites, group[i].id);
        for (int i = 0; i < count; i++) {
            sw_sprite_remove(scene->sprites, group[i]);
            if (!spawn(scene, (int)group[i].id, &scene->failure))
                return;
        }
    }
}

static void move(scene *scene, double seconds) {
    swarm *swarm = scene->state;
    replace(scene, script_step(&swarm->script, seconds));
    if (few_move(swarm))
        move_few(scene, swarm->script.world, (float)(seconds * 60));
    else
        move_all(scene, swarm->script.world, (float)(seconds * 60));
    script_aim(&swarm->script, scene);
}

const scene_kind swarm_scene = {.name = "swarm",
                                .about = "the benchmark, where every sprite moves and animates.",
                                .shader = "sprite.frag",
                                .order = SW_ORDER_CREATION,
                                .plain = true,
                                .build = build,
                                .add = add,
                                .move = move};
