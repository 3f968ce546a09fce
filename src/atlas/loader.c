/* A load's messages, and its record of the files that it reads. */
#include "atlas/loader.h"

#include "base/encoding.h"
#include "base/memory.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void format_message(const sw_loader *loader, sw_error *out, sw_error_code code,
                           const char *format, va_list arguments) {
    char text[sizeof out->message], line[16] = "";
    vsnprintf(text, sizeof text, format, arguments);
    sw_mask_controls(text, false); /* a message is one line, whatever the names in it hold */
    if (loader->line)
        snprintf(line, sizeof line, ":%d", loader->line);
    sw_set_error(out, code, "%s%s: %s", loader->path, line, text);
}

void sw_loader_error(sw_loader *loader, sw_error_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_message(loader, loader->error, code, format, arguments);
    va_end(arguments);
}

static void keep_warning(sw_loader *loader, const char *text) {
    if (!sw_atlas_note_warning(loader->atlas, text, NULL))
        loader->lost_warning = true;
}

void sw_warn(sw_loader *loader, const char *format, ...) {
    if (loader->atlas->info.warning_count == SW_MAX_WARNINGS) {
        loader->warnings_left_out++;
        return;
    }
    sw_error warning;
    va_list arguments;
    va_start(arguments, format);
    format_message(loader, &warning, SW_OK, format, arguments);
    va_end(arguments);
    keep_warning(loader, warning.message);
}

bool sw_finish_warnings(sw_loader *loader) {
    if (loader->warnings_left_out) {
        sw_error last;
        sw_set_error(&last, SW_OK, "%s: and %d more", loader->path, loader->warnings_left_out);
        keep_warning(loader, last.message);
    }
    return !loader->lost_warning ||
           sw_fail(loader->error, SW_ERROR_MEMORY, "out of memory while noting a warning");
}

bool sw_was_read(const sw_loader *loader, const char *path) {
    return sw_index_find(&loader->atlas->files_by_path, path, strlen(path)) >= 0;
}

const char *sw_note_file(sw_loader *loader, const char *path) {
    return sw_atlas_note_file(loader->atlas, path, loader->error);
}

bool sw_asks_for_grid(const sw_loader *loader) {
    const sw_atlas_desc *desc = &loader->desc;
    return desc->columns || desc->rows || desc->cell_width || desc->cell_height || desc->margin ||
           desc->spacing;
}

static int line_of_first_replacement(const char *text) {
    const char *fault = strstr(text, SW_REPLACEMENT);
    int line = 1;
    for (; fault && text < fault; text++)
        line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return line;
}

char *sw_read_descriptor(sw_loader *loader, sw_reader *input) {
    if (input->size > SW_MAX_DESCRIPTOR_BYTES - loader->descriptor_bytes) {
        sw_loader_error(loader, SW_ERROR_LIMIT,
                        "is not an image, and is over the limit of %d MiB for a sheet's "
                        "descriptors; split the sheet",
                        SW_MAX_DESCRIPTOR_BYTES >> 20);
        return NULL;
    }
    loader->descriptor_bytes += input->size;
    uint8_t *bytes = sw_allocate((size_t)input->size, 1, loader->error);
    if (!bytes)
        return NULL;
    sw_reader_seek(input, 0);
    size_t size = sw_reader_read(input, bytes, (size_t)input->size);
    sw_text text = {0};
    const sw_encoding encoding = sw_encoding_of(bytes, size);
    sw_decoded decoded = sw_text_decode(&text, bytes, size);
    free(bytes);

    size_t length = (size_t)text.length;
    char *chars = sw_text_finish(&text, loader->error);
    if (!chars)
        return NULL;
    /* Some editors and copies leave NULs or a DOS end-of-file mark at the end. */
    while (length && (chars[length - 1] == '\0' || chars[length - 1] == '\x1a'))
        chars[--length] = '\0';
    if (size < input->size) {
        sw_loader_error(loader, SW_ERROR_FILE, "cannot be read to its end");
    } else if (strlen(chars) < length) {
        sw_loader_error(
            loader, SW_ERROR_FORMAT,
            "is neither a PNG, JPEG, BMP, TGA, GIF or WebP image nor text in UTF-8 or in "
            "UTF-16 with a byte-order mark; save it as one of those");
    } else if (decoded == SW_UNKNOWN_ENCODING) {
        sw_loader_error(loader, SW_ERROR_FORMAT,
                        "this system cannot read text in %s; save it as UTF-8", encoding.name);
    } else if (decoded == SW_NOT_VALID) {
        loader->line = line_of_first_replacement(chars);
        sw_loader_error(loader, SW_ERROR_FORMAT,
                        "this line is not valid %s; save the file as UTF-8", encoding.name);
    } else if (!chars[strspn(chars, SW_BLANKS)]) {
        sw_loader_error(loader, SW_ERROR_FORMAT, "is empty");
    } else {
        return chars;
    }
    free(chars);
    return NULL;
}

bool sw_is_word(const char *text, const char *word) {
    for (; *word && (*text | 0x20) == *word; word++)
        text++;
    return !*word && !*text;
}

bool sw_read_number(sw_loader *loader, const char *key, const char *text, double *number) {
    if (!text || !text[strspn(text, SW_BLANKS)])
        return true;
    const char *end;
    text += strspn(text, SW_BLANKS);
    *number = sw_parse_decimal(text, &end);
    return (end > text && !end[strspn(end, SW_BLANKS)]) ||
           sw_malformed(loader, "%s=\"%.40s\" is not a number such as 12 or 1.5", key, text);
}
