/* The window's search for the most sprites that hold a frame rate, on machines that are sums. */
#include "support/test.h"

#include "app/window/workbench/ramp.h"

#include <math.h>

/* A frame takes `fixed` seconds and `each` for a sprite; the first at a new count stalls. */
static ramp run(ramp ramp, double fixed, double each, bool vsync) {
    for (int frames = 0, last = 0; ramp.running; frames++) {
        assert_true(frames < 100000);
        double seconds = fixed + each * ramp.count + (ramp.count != last ? 1 : 0);
        last = ramp.count;
        ramp_add_frame(&ramp, vsync ? ceil(seconds * ramp.refresh_hz) / ramp.refresh_hz : seconds);
    }
    assert_int_equal(ramp.count, ramp.held);
    return ramp;
}

TEST(it_finds_the_count_that_holds_the_refresh_rate) {
    for (int hz = 60; hz <= 144; hz += 84) {
        ramp ramp = run(ramp_start(10000, SW_MAX_SPRITES, hz), 0.002, 1e-8, true);
        double most = (1.0 / hz - 0.002) / 1e-8;
        assert_true(ramp.hz == hz);
        assert_in_range(ramp.held, most / 1.05, most);
    }
}

TEST(a_machine_that_starts_below_it_is_held_to_a_fraction) {
    ramp ramp = run(ramp_start(10000, SW_MAX_SPRITES, 60), 0.03, 1e-6, false);
    assert_true(ramp.hz == 20);
    assert_in_range(ramp.held, 20000, 22000);
}

TEST(it_ends_at_the_limit_and_never_goes_below_its_start) {
    ramp ramp = run(ramp_start(0, 5000, 60), 0.001, 0, true);
    assert_true(ramp.held == 5000 && !ramp.fell);
    assert_int_equal(run(ramp_start(1, 5000, 60), 0, 0.016, true).held, 1);
}

/* A browser's idle frames: times rounded to milliseconds, a slow start, and every tenth skipped. */
static ramp measure_display(int count, double hz) {
    ramp ramp = ramp_start_on_display(count, SW_MAX_SPRITES);
    ramp_add_frame(&ramp, 0);
    ramp_add_frame(&ramp, 0.4);
    for (int refresh = 0; ramp_is_idle(&ramp);) {
        assert_true(refresh < 1000);
        double before = round(refresh * 1e3 / hz);
        refresh += refresh % 10 == 9 ? 2 : 1;
        ramp_add_frame(&ramp, (round(refresh * 1e3 / hz) - before) / 1e3);
    }
    assert_true(ramp.running && ramp.count == count);
    return ramp;
}

TEST(it_measures_the_rate_of_a_display) {
    const double rates[] = {30, 59.94, 60, 75, 90, 120, 144, 165, 240};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++)
        assert_int_equal((int)measure_display(1, rates[i]).refresh_hz, (int)round(rates[i]));
}

TEST(the_answer_on_a_display_is_the_same_from_above_and_from_below) {
    for (int start = 10; start <= 1000000; start *= 10) {
        ramp ramp = run(measure_display(start, 120), 0.002, 1e-6, true);
        double most = (1.0 / 120 - 0.002) / 1e-6;
        assert_true(ramp.hz == 120);
        assert_in_range(ramp.held, most / 1.05, most);
    }
}

TEST(a_display_that_one_sprite_cannot_hold_gets_a_fraction) {
    ramp ramp = run(measure_display(100, 60), 0.02, 1e-6, true);
    assert_true(ramp.hz == 30);
    assert_in_range(ramp.held, 13333 / 1.05, 13333);
}

TEST(one_stall_costs_no_count) {
    for (int stalled = 0; stalled < 300; stalled += 7) {
        ramp ramp = ramp_start(1000, SW_MAX_SPRITES, 60);
        for (int frame = 0; ramp.running; frame++)
            ramp_add_frame(&ramp,
                           (ramp.count <= 30000 ? 1.0 : 2.0) / 60 + (frame == stalled) * 0.05);
        assert_true(ramp.hz == 60);
        assert_in_range(ramp.held, 30000 / 1.05, 30000);
    }
}

TEST(a_busy_machine_gets_no_answer_and_its_sprites_back) {
    ramp ramp = measure_display(10000, 60);
    while (ramp.running)
        ramp_add_frame(&ramp, ramp.count == 1 ? 1.0 / 15 : 0.1);
    assert_true(ramp_found_nothing(&ramp));
    assert_int_equal(ramp.count, 10000);
}

TEST(a_trial_that_is_repeated_forgets_its_slow_frames) {
    ramp ramp = ramp_start(100, SW_MAX_SPRITES, 60);
    for (int i = 0; i < 6; i++)
        ramp_add_frame(&ramp, 5);
    ramp_repeat_trial(&ramp);
    while (!ramp.held)
        ramp_add_frame(&ramp, 1.0 / 60);
    assert_true(ramp.hz == 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_the_count_that_holds_the_refresh_rate),
        cmocka_unit_test(a_machine_that_starts_below_it_is_held_to_a_fraction),
        cmocka_unit_test(it_ends_at_the_limit_and_never_goes_below_its_start),
        cmocka_unit_test(it_measures_the_rate_of_a_display),
        cmocka_unit_test(the_answer_on_a_display_is_the_same_from_above_and_from_below),
        cmocka_unit_test(a_display_that_one_sprite_cannot_hold_gets_a_fraction),
        cmocka_unit_test(one_stall_costs_no_count),
        cmocka_unit_test(a_busy_machine_gets_no_answer_and_its_sprites_back),
        cmocka_unit_test(a_trial_that_is_repeated_forgets_its_slow_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
