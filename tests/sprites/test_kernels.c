/* Each vector kernel gives the portable one's bytes, at any length and alignment. */
#include "support/test.h"

#include "sprites/kernels.h"

#include <stdio.h>

enum { MOST = 9000, SLACK = 64, TABLE = 40 };

static const sw_kernels *kernels[2];
static uint64_t seed = 5;

static struct {
    sw_vec2 position[MOST + SLACK];
    uint32_t keyframe[MOST + SLACK], slot[MOST + SLACK], speed[MOST + SLACK];
    sw_color color[MOST + SLACK];
    sw_traits traits[MOST + SLACK];
    int64_t due[MOST + SLACK];
    sw_instance instances[MOST + SLACK];
    sw_ticket tickets[MOST + SLACK];
    uint16_t order[MOST + SLACK];
    sw_uv_rect table[TABLE + 1];
    uint64_t holes[(MOST + SLACK) / 64 + 1];
} in;

static _Alignas(64) char out[2][(MOST + SLACK) * sizeof(sw_instance)];

static void fill(void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)random_below(&seed, 256);
}

/* Often on the edge of the box below, and now and then no number at all. */
static float coordinate(void) {
    static const float odd[] = {NAN, INFINITY, -INFINITY, -0.0F, 3e38F, -3e38F, 1e-40F};
    return random_below(&seed, 20) ? (float)random_below(&seed, 161) / 4 - 20
                                   : odd[random_below(&seed, 7)];
}

static sw_instance_sources sources(void) {
    return (sw_instance_sources){in.position, in.keyframe, in.color, in.slot, in.traits};
}

static int make_inputs(void **fixture) {
    static const char *const names[] = {
        [SW_KERNEL_PORTABLE] = "missing",
        [SW_KERNEL_AVX2] = "AVX2",
        [SW_KERNEL_NEON] = "NEON",
        [SW_KERNEL_SIMD128] = "SIMD128",
    };
    (void)fixture;
    kernels[0] = sw_kernels_for(SW_KERNEL_PORTABLE);
    kernels[1] = sw_kernels_for(SW_KERNEL_AUTO);
    printf("the vector kernel is %s\n", names[kernels[1]->kind]);
    fill(&in, sizeof in);
    const sw_instance_sources from = sources();
    for (uint32_t i = 0; i < MOST + SLACK; i++) {
        in.position[i] = (sw_vec2){coordinate(), coordinate()};
        in.keyframe[i] %= TABLE;
        in.speed[i] %= 1000000;
        in.due[i] = ((int64_t)in.speed[i] << 33) + (int64_t)random_below(&seed, 3) - 1;
        in.instances[i] = sw_instance_at(&from, i);
        in.tickets[i].index %= MOST;
        in.order[i] %= MOST;
    }
    return 0;
}

/* `run` returns how many of the bytes that it wrote count. */
static void compare(size_t (*run)(const sw_kernels *kernels, void *to, int first, int count),
                    int most) {
    if (kernels[0] == kernels[1])
        skip();
    for (int trial = 0; trial < 200; trial++) {
        int first = (int)random_below(&seed, 9);
        int count = trial < 140 ? trial : (int)random_below(&seed, (uint32_t)most + 1);
        memset(out, 0x55, sizeof out);
        size_t size = run(kernels[0], out[0], first, count);
        assert_int_equal(run(kernels[1], out[1], first, count), size);
        kernels[1]->flush();
        assert_memory_equal(out[0], out[1], size);
    }
}

static size_t find_due(const sw_kernels *with, void *to, int first, int count) {
    return sizeof(uint16_t) *
           (size_t)with->find_due(in.due + first, in.speed + first, count, (int64_t)1 << 33, to);
}

static size_t find_inside(const sw_kernels *with, void *to, int first, int count) {
    with->find_inside(in.position + first, count, (sw_box){{-12, -0.0F}, {7.25F, 15}}, to);
    return (size_t)count / 8 + SLACK;
}

static sw_radix_keys rule_for(int count) {
    sw_radix_keys rule = {count % 2 ? 128 : -3, -900, count % 3 ? 1 : 0.37F, 2047, .y_bits = 11};
    rule.bits = count % 5 ? 19 : 11;
    for (uint32_t layer = 0; rule.bits > rule.y_bits && layer <= UINT8_MAX; layer++)
        rule.layer_first[layer] = (layer ^ 128) << rule.y_bits;
    return rule;
}

static size_t make_keys(const sw_kernels *with, void *to, int first, int count) {
    const sw_radix_keys rule = rule_for(count);
    with->make_keys(in.position + first, in.traits + first, count, &rule, to);
    return (size_t)count * sizeof(uint32_t) + SLACK;
}

static size_t make_tickets(const sw_kernels *with, void *to, int first, int count) {
    const sw_radix_keys rule = rule_for(count);
    with->make_tickets(in.instances, first, first + count, &rule, to);
    return (size_t)count * sizeof(sw_ticket);
}

static size_t interleave(const sw_kernels *with, void *to, int first, int count) {
    with->interleave(to, sources(), first, count);
    return (size_t)count * sizeof(sw_instance) + SLACK;
}

static size_t gather(const sw_kernels *with, void *to, int first, int count) {
    with->gather(to, in.instances, in.tickets + first, count);
    return sizeof(sw_instance_block);
}

static size_t close_holes(const sw_kernels *with, void *to, int first, int count) {
    static const size_t sizes[] = {1, 4, 8, 16, 12};
    size_t size = sizes[count % 5], kept = 0;
    uint64_t holes[sizeof in.holes / sizeof *in.holes];
    memcpy(holes, in.holes, sizeof holes);
    holes[0] = (holes[0] | 1) << first;
    memcpy(to, in.instances, (size_t)(first + count + 1) * size);
    with->close_holes(to, size, holes, first, first + count + 1);
    for (int row = 0; row <= first + count; row++)
        kept += !(holes[row / 64] >> row % 64 & 1);
    return kept * size;
}

static size_t copy_out(const sw_kernels *with, void *to, int first, int count) {
    with->copy_out((char *)to + first, in.instances, (size_t)count);
    return (size_t)count + SLACK;
}

static size_t look_up(const sw_kernels *with, void *to, int first, int count) {
    with->look_up((sw_uv_rect *)to + first, in.table, in.keyframe, count);
    return (size_t)(first + count) * sizeof(sw_uv_rect) + SLACK;
}

static size_t reorder(const sw_kernels *with, void *to, int first, int count) {
    with->reorder((sw_instance *)to + first, in.instances, in.order, count);
    return (size_t)(first + count) * sizeof(sw_instance) + SLACK;
}

TEST(searches_agree) {
    compare(find_due, SW_BLOCK);
    compare(find_inside, MOST);
}

TEST(keys_agree) {
    compare(make_keys, MOST);
    compare(make_tickets, MOST);
}

TEST(moves_agree) {
    compare(interleave, MOST);
    compare(gather, SW_BLOCK);
    compare(close_holes, MOST);
    compare(copy_out, MOST);
    compare(look_up, MOST);
    compare(reorder, MOST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_agree),
        cmocka_unit_test(keys_agree),
        cmocka_unit_test(moves_agree),
    };
    return cmocka_run_group_tests(tests, make_inputs, NULL);
}
