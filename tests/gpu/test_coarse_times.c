/* The watcher, where files' times are whole seconds, as in a browser. */
#include "support/folder.h"

#include "reload/watch.h"

#include <time.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses the names */
int __real_stat(const char *path, struct stat *status);
int __wrap_stat(const char *path, struct stat *status);

static time_t second;

int __wrap_stat(const char *path, struct stat *status) {
    int result = __real_stat(path, status);
    status->st_mtim = status->st_ctim = (struct timespec){.tv_sec = second};
    return result;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static int count_reloads(sw_watch *watch) {
    static double now;
    int reloads = 0;
    for (int poll = 0; poll < 4; poll++)
        reloads += sw_watch_settled(watch, ++now);
    return reloads;
}

TEST(saves_of_one_size_in_one_second_are_each_seen) {
    second = time(NULL) + 3600; /* so the file stays young, however long this takes */
    enter_folder();
    put_file("a.glsl", "0.1");
    sw_watch watch = {.count = 0};
    assert_true(sw_watch_add(&watch, &watch, "a.glsl", NULL));
    assert_int_equal(count_reloads(&watch), 0);
    put_file("a.glsl", "0.2");
    assert_int_equal(count_reloads(&watch), 1);
    put_file("a.glsl", "0.3");
    assert_int_equal(count_reloads(&watch), 1);
    assert_int_equal(count_reloads(&watch), 0);
    sw_watch_free(&watch);
    leave_folder();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saves_of_one_size_in_one_second_are_each_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
