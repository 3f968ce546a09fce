#include "shading/report.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

sw_seen_path *sw_report_path(sw_load_report *report, const char *path, sw_error *error) {
    for (int i = 0; i < report->path_count; i++)
        if (!strcmp(report->paths[i].path, path))
            return &report->paths[i];
    if (!sw_reserve(&report->paths, &report->path_capacity, report->path_count + 1,
                    sizeof(sw_seen_path), error))
        return NULL;
    sw_seen_path *seen = &report->paths[report->path_count];
    *seen = (sw_seen_path){.path = sw_copy_text(path, strlen(path), error)};
    report->path_count += seen->path != NULL;
    return seen->path ? seen : NULL;
}

static int index_of(const sw_load_report *report, const char *effect) {
    for (int i = 0; effect && i < report->refusal_count; i++) {
        const char *name = report->refusals[i].failure.effect;
        if (name && !strcmp(name, effect))
            return i;
    }
    return -1;
}

const sw_refusal *sw_report_refusal(const sw_load_report *report, const char *effect) {
    int index = index_of(report, effect);
    return index < 0 ? NULL : &report->refusals[index];
}

bool sw_report_refuse(sw_load_report *report, const char *effect, const sw_error *cause,
                      bool is_users) {
    int index = index_of(report, effect);
    if (index >= 0) {
        bool was_final = report->refusals[index].is_final;
        report->refusals[index].is_final = true;
        return !was_final;
    }
    /* The name lies after the message, in the same block. */
    size_t size = strlen(cause->message) + 1, name_size = effect ? strlen(effect) + 1 : 0;
    char *text = report->refusal_count < SW_MAX_EFFECTS ? malloc(size + name_size) : NULL;
    if (!text)
        return false;
    memcpy(text, cause->message, size);
    report->refusals[report->refusal_count++] =
        (sw_refusal){{effect ? memcpy(text + size, effect, name_size) : NULL, text},
                     cause->code,
                     .is_users = is_users};
    return true;
}

void sw_report_free(sw_load_report *report) {
    while (report->path_count)
        free(report->paths[--report->path_count].path);
    while (report->refusal_count)
        free((char *)report->refusals[--report->refusal_count].failure.message);
    free(report->paths);
    report->paths = NULL;
    report->path_capacity = 0;
}
