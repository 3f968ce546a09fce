#include "app/export/json.h"

#include "base/encoding.h"
#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void json_add(cJSON **parent, const char *key, cJSON *value) {
    if (key ? cJSON_AddItemToObjectCS(*parent, key, value) : cJSON_AddItemToArray(*parent, value))
        return;
    cJSON_Delete(value);
    cJSON_Delete(*parent);
    *parent = NULL;
}

void json_add_number(cJSON **parent, const char *key, double number) {
    json_add(parent, key, cJSON_CreateNumber(number));
}

void json_add_string(cJSON **parent, const char *key, const char *text) {
    json_add(parent, key, json_string(text));
}

void json_add_line(cJSON **array, cJSON *value) {
    char *printed = cJSON_PrintUnformatted(value);
    cJSON_Delete(value);
    sw_text text = {.failed = !printed};
    sw_text_print(&text, "\n\t\t%s", printed ? printed : "");
    cJSON_free(printed);
    char *line = sw_text_finish(&text, NULL);
    json_add(array, NULL, line ? cJSON_CreateRaw(line) : NULL);
    free(line);
}

cJSON *json_string(const char *text) {
    if (!text)
        return cJSON_CreateNull();
    sw_text converted = {0};
    sw_text_append_utf8(&converted, text, strlen(text));
    char *valid = sw_text_finish(&converted, NULL);
    cJSON *string = valid ? cJSON_CreateString(valid) : NULL;
    free(valid);
    return string;
}

bool json_print(cJSON *value, const char *after, sw_error *error) {
    char *printed = cJSON_Print(value);
    cJSON_Delete(value);
    if (!printed)
        return sw_fail(error, SW_ERROR_MEMORY, "out of memory while writing JSON");
    /* cJSON escapes only the controls below space, but the others can steer a terminal too. The
     * last byte of each is its code. */
    for (const char *c = printed; *c; c++) {
        int size = *c == '\n' || *c == '\t' ? 0 : sw_control_size(c);
        if (size) {
            c += size - 1;
            printf("\\u%04x", (unsigned char)*c);
        } else {
            putchar(*c);
        }
    }
    fputs(after, stdout);
    cJSON_free(printed);
    return true;
}
