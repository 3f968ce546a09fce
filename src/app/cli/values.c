#include "app/cli/values.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Copies the text up to one of `stops`, and moves past it: to NULL after the last piece. */
static bool next_piece(const char **text, const char *stops, char piece[64]) {
    size_t length = strcspn(*text, stops);
    snprintf(piece, 64, "%.*s", (int)length, *text);
    *text = (*text)[length] ? *text + length + 1 : NULL;
    return length < 64;
}

bool read_number(const char *text, double low, double high, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text && !*end && !strpbrk(text, "xX") && *number >= low && *number <= high;
}

int read_numbers(const char *text, double *numbers, int most) {
    int count = 0;
    for (char piece[64]; text; count++) {
        if (count == most || !next_piece(&text, ",", piece))
            return 0;
        if (!strcmp(piece, "true") || !strcmp(piece, "false"))
            numbers[count] = piece[0] == 't';
        else if (!read_number(piece, -1e38, 1e38, &numbers[count]))
            return 0;
    }
    return count;
}

bool read_whole(const char *text, double low, double high, int *whole) {
    char digits[64];
    const char *rest = text;
    double number;
    if (!next_piece(&rest, "kKmM", digits) || (rest && *rest) ||
        !read_number(digits, -1e18, 1e18, &number))
        return false;
    if (rest)
        number *= tolower((unsigned char)rest[-1]) == 'k' ? 1e3 : 1e6;
    if (fabs(number - round(number)) > 1e-6 || round(number) < low || round(number) > high)
        return false;
    *whole = (int)round(number);
    return true;
}

bool read_seed(const char *text, uint64_t *seed) {
    char *end;
    errno = 0;
    *seed = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && !errno;
}

bool read_pair(const char *text, int high, int *first, int *second) {
    char piece[64];
    return next_piece(&text, "xX", piece) && text && read_whole(piece, 1, high, first) &&
           read_whole(text, 1, high, second);
}

int read_floats(const char *text, float *floats, int most) {
    double numbers[4] = {0};
    int count = read_numbers(text, numbers, most);
    for (int i = 0; i < most; i++) {
        if (fabs(numbers[i]) > FLT_MAX)
            return 0;
        floats[i] = (float)numbers[i];
    }
    return count;
}

bool read_color(const char *text, sw_color *color) {
    text += *text == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 6 && digits != 8))
        return false;
    uint32_t bits = (uint32_t)strtoul(text, NULL, 16);
    bits = digits == 6 ? bits << 8 | UINT8_MAX : bits;
    *color = (sw_color){(uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8),
                        (uint8_t)bits};
    return true;
}

bool read_time(const char *text, sw_ticks *ticks) {
    size_t whole = strspn(text, "0123456789");
    const char *fraction = text + whole + (text[whole] == '.');
    size_t places = strspn(fraction, "0123456789");
    if (fraction[places] || !(whole + places) || whole > 9)
        return false;
    /* In half ticks, from the last place up, so that no digit is lost. */
    int64_t halves = 0;
    while (places--)
        halves = ((fraction[places] - '0') * (int64_t)2 * SW_TICKS_PER_SECOND + halves) / 10;
    *ticks = strtoll(text, NULL, 10) * SW_TICKS_PER_SECOND + (halves + 1) / 2;
    return true;
}

bool read_choice(const char *text, const char *const *names, int *index) {
    for (int i = 0; names[i]; i++)
        if (!strcmp(text, names[i])) {
            *index = i;
            return true;
        }
    return false;
}

bool read_list(const char *text, const char *const *names, double low, double high,
               int_list *list) {
    list->count = 0;
    for (char piece[64]; text; list->count++) {
        if (list->count == LONGEST_LIST || !next_piece(&text, ",", piece))
            return false;
        int *item = &list->items[list->count];
        if (names ? !read_choice(piece, names, item) : !read_whole(piece, low, high, item))
            return false;
    }
    return true;
}
