/* Searches find what a look at every sprite finds, whatever the index was built from. */
#include "support/strip.h"

#include "sprites/store.h"

enum { COUNT = 3000, SIDE = 400 };

typedef struct field {
    sw_atlas *atlas;
    sw_sprites *sprites;
    sw_sprite all[COUNT]; /* oldest first */
    uint64_t seed;
} field;

static float coordinate(field *field) {
    float far = random_below(&field->seed, 20) ? 0 : 1e5F;
    return far + (float)random_below(&field->seed, 2 * SIDE) / 2 - SIDE / 2.0F;
}

static sw_sprite_desc any_sprite(field *field) {
    float scale = random_below(&field->seed, 300) ? 4 : 900;
    return (sw_sprite_desc){.x = coordinate(field),
                            .y = coordinate(field),
                            .scale_x = scale,
                            .scale_y = scale,
                            .hidden = !random_below(&field->seed, 10)};
}

static void open_field(field *field) {
    static sw_sprite_desc descs[COUNT];
    *field = (struct field){.atlas = strip_atlas(0), .seed = 3};
    field->sprites = sw_sprites_create(field->atlas, NULL, NULL);
    for (int i = 0; i < COUNT; i++)
        descs[i] = any_sprite(field);
    assert_true(sw_sprites_add_many(field->sprites, descs, COUNT, field->all, NULL));
}

static void close_field(field *field) {
    sw_sprites_destroy(field->sprites);
    sw_atlas_destroy(field->atlas);
}

static bool is_even(void *context, sw_sprite sprite) {
    (void)context;
    return sprite.id % 2 == 0;
}

/* Reads the store's columns, since a call might end a loan. */
static void check_searches(field *field) {
    static sw_sprite found[3][COUNT];
    const sw_sprites *sprites = field->sprites;
    const sw_vec2 center = {coordinate(field), coordinate(field)};
    const float radius = (float)random_below(&field->seed, 16);
    const sw_box box = {center, {center.x + radius, center.y + 3}};
    sw_sprite nearest = {0};
    double least = INFINITY;
    int in_radius = 0, in_box = 0;
    for (const sw_sprite *sprite = field->all; sprite < field->all + COUNT; sprite++) {
        int row = sw_store_row(sprites, *sprite);
        sw_vec2 at = sprites->position[row];
        double x = (double)at.x - center.x, y = (double)at.y - center.y, distance = x * x + y * y;
        float half = sprites->scale[row].x / 2;
        if (sprites->traits[row].hidden)
            continue;
        if (distance <= radius * radius)
            found[0][in_radius++] = *sprite;
        if (at.x - half < box.high.x && at.x + half > box.low.x && at.y - half < box.high.y &&
            at.y + half > box.low.y)
            found[1][in_box++] = *sprite;
        if (distance < least && sprite->id % 2 == 0) {
            least = distance;
            nearest = *sprite;
        }
    }
    assert_int_equal(sw_sprites_in_radius(sprites, center, radius, NULL, NULL, found[2], COUNT),
                     in_radius);
    assert_memory_equal(found[2], found[0], (size_t)in_radius * sizeof(sw_sprite));
    assert_int_equal(sw_sprites_in_box(sprites, NULL, box, NULL, NULL, found[2], COUNT), in_box);
    assert_memory_equal(found[2], found[1], (size_t)in_box * sizeof(sw_sprite));
    sw_sprite got = sw_sprites_nearest(sprites, center, INFINITY, is_even, NULL);
    assert_memory_equal(&got, &nearest, sizeof got);
    got = sw_sprites_nearest(sprites, center, radius, is_even, NULL);
    assert_int_equal(got.generation, least <= radius * radius ? nearest.generation : 0);
}

static void change_one(field *field) {
    uint32_t which = random_below(&field->seed, COUNT), what = random_below(&field->seed, 4);
    sw_sprite_desc desc = any_sprite(field);
    sw_sprite *sprite = &field->all[which];
    if (what == 0) {
        sw_sprite_remove(field->sprites, *sprite);
        memmove(sprite, sprite + 1, (COUNT - 1 - which) * sizeof *sprite);
        field->all[COUNT - 1] = add_sprite(field->sprites, desc);
    } else if (what == 1) {
        float scale = random_below(&field->seed, 8) ? 7 : 300;
        sw_sprite_set_scale(field->sprites, *sprite, scale, scale);
    } else {
        sw_sprite_set_position(field->sprites, *sprite, desc.x, desc.y);
    }
}

TEST(searches_follow_every_change) {
    static field field;
    open_field(&field);
    int with_grid = 0;
    for (int step = 0; step < 500; step++) {
        for (int n = step % 97 == 96 ? 3 * COUNT : step % 4; n > 0; n--)
            change_one(&field);
        if (step % 7 == 0)
            sw_sprites_advance(field.sprites, 0.01); /* which may close the holes */
        check_searches(&field);
        with_grid += field.sprites->index->rows > 0;
    }
    assert_in_range(with_grid, 300, 499);
    close_field(&field);
}

TEST(and_see_what_is_written_to_lent_arrays) {
    static field field;
    open_field(&field);
    for (int loan = 0; loan < 3; loan++) {
        sw_arrays lent = sw_sprites_borrow(field.sprites, SW_FIELD_POSITION | SW_FIELD_SCALE);
        for (int step = 0; step < 40; step++) {
            for (int n = 0; n < 100; n++) {
                sw_sprite_desc desc = any_sprite(&field);
                uint32_t row = random_below(&field.seed, COUNT);
                lent.position[row] = (sw_vec2){desc.x, desc.y};
                lent.scale[row] = (sw_vec2){desc.scale_x, desc.scale_y};
            }
            check_searches(&field);
        }
        sw_sprites_give_back(field.sprites);
        for (int step = 0; step < 40; step++)
            check_searches(&field);
        assert_int_equal(field.sprites->index->rows, COUNT);
    }
    close_field(&field);
}

static bool searches_too(void *context, sw_sprite sprite) {
    (void)sprite;
    check_searches(context);
    return true;
}

TEST(a_test_may_make_a_search_of_its_own) {
    static field field;
    open_field(&field);
    const sw_vec2 middle = {0, 0};
    int alone = sw_sprites_in_radius(field.sprites, middle, 20, NULL, NULL, NULL, 0);
    assert_true(alone > 5);
    assert_int_equal(sw_sprites_in_radius(field.sprites, middle, 20, searches_too, &field, NULL, 0),
                     alone);
    close_field(&field);
}

TEST(a_place_or_radius_that_is_no_number_finds_nothing) {
    static field field;
    open_field(&field);
    const sw_vec2 centers[] = {{NAN, 0}, {0, INFINITY}, {0, 0}, {0, 0}};
    const float radii[] = {INFINITY, INFINITY, NAN, -1};
    for (int i = 0; i < 4; i++) {
        assert_false(
            sw_sprites_in_radius(field.sprites, centers[i], radii[i], NULL, NULL, NULL, 0));
        assert_false(
            sw_sprites_nearest(field.sprites, centers[i], radii[i], NULL, NULL).generation);
    }
    close_field(&field);
}

TEST(many_are_added_whole_or_not_at_all) {
    static field field;
    open_field(&field);
    sw_sprite_desc descs[] = {{.x = 1}, {.x = 2}, {.clip = 99}};
    sw_sprite handles[3];
    sw_error error;
    assert_false(sw_sprites_add_many(field.sprites, descs, 3, handles, &error));
    assert_contains(error.message, "descriptor 2");
    assert_false(sw_sprites_add_many(field.sprites, descs, -1, handles, &error));
    assert_int_equal(sw_sprites_describe(field.sprites).count, COUNT);

    assert_true(sw_sprites_add_many(field.sprites, descs, 2, handles, NULL));
    assert_true(state_of(field.sprites, handles[1]).desc.x == 2);
    handles[2] = handles[0];
    assert_int_equal(sw_sprites_remove_many(field.sprites, handles, 3), 2);
    assert_int_equal(sw_sprites_remove_many(field.sprites, field.all, COUNT), COUNT);
    assert_int_equal(sw_sprites_describe(field.sprites).count, 0);
    assert_false(
        sw_sprites_nearest(field.sprites, (sw_vec2){0, 0}, INFINITY, NULL, NULL).generation);
    close_field(&field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_follow_every_change),
        cmocka_unit_test(and_see_what_is_written_to_lent_arrays),
        cmocka_unit_test(a_test_may_make_a_search_of_its_own),
        cmocka_unit_test(a_place_or_radius_that_is_no_number_finds_nothing),
        cmocka_unit_test(many_are_added_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
