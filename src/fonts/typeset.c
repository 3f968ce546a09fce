#include "fonts/typeset.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { NO_BREAK_SPACE = 0xa0, FIRST_ACCENT = 0x300, FIRST_IDEOGRAPH = 0x2e80, SPACES_TO_A_TAB = 4 };

static bool check_label(const sw_label_desc *label, size_t length, sw_error *error) {
    if (length > SW_MAX_LABEL_BYTES)
        return sw_fail(error, SW_ERROR_LIMIT, "a label's text is at most %d bytes",
                       SW_MAX_LABEL_BYTES);
    if ((unsigned)label->align > SW_ALIGN_RIGHT || (unsigned)label->anchor > SW_ANCHOR_BASELINE)
        return sw_fail(error, SW_ERROR_ARGUMENT, "no such alignment or anchor");
    if (label->outline < 0 || label->outline > SW_MAX_OUTLINE)
        return sw_fail(error, SW_ERROR_ARGUMENT, "an outline is 0 to %d texels wide, not %d",
                       SW_MAX_OUTLINE, label->outline);
    return (label->width >= 0 && label->line_height >= 0 && label->line_height < 1e6F) ||
           sw_fail(error, SW_ERROR_ARGUMENT,
                   "a label's width and line height must be numbers that are not negative");
}

/* Such as a byte-order mark, a joiner, or what chooses an emoji's style. */
static bool is_invisible(int32_t c) {
    if (c < NO_BREAK_SPACE)
        return (c < ' ' || c > '~') && c != '\n' && c != '\t';
    return utf8proc_get_property(c)->ignorable;
}

/* Returns how many characters there are, or -1. Accents are joined to their letters, and every
 * line ends in a newline. */
static int decode(int32_t *characters, const uint8_t *text, size_t length, sw_error *error) {
    int count = 0;
    int32_t greatest = 0;
    for (size_t at = 0; at < length;) {
        int32_t c = text[at];
        utf8proc_ssize_t size =
            c < 0x80 ? 1 : utf8proc_iterate(text + at, (utf8proc_ssize_t)(length - at), &c);
        if (size < 0) {
            sw_set_error(error, SW_ERROR_FORMAT,
                         "a label's text must be UTF-8, but byte %zu of it, 0x%02x, is not", at,
                         text[at]);
            return -1;
        }
        at += (size_t)size;
        c = (c == '\r' && text[at] != '\n') || c == 0x2028 || c == 0x2029 ? '\n' : c;
        if (!is_invisible(c))
            characters[count++] = c;
        greatest = SW_MAX(c, greatest);
    }
    return greatest < FIRST_ACCENT ? count
                                   : (int)utf8proc_normalize_utf32(
                                         characters, count, UTF8PROC_COMPOSE | UTF8PROC_STABLE);
}

static bool is_wide(int32_t c) {
    return c >= FIRST_IDEOGRAPH && utf8proc_charwidth(c) == 2;
}

/* After a space or a hyphen, and beside an ideograph, but not within its punctuation. */
static bool may_break_between(int32_t before, int32_t after) {
    if (before == ' ' || before == '\t' || (before == '-' && (after < '0' || after > '9')))
        return true;
    if (!is_wide(before) && !is_wide(after))
        return false;
    utf8proc_category_t next = utf8proc_category(after);
    return utf8proc_category(before) != UTF8PROC_CATEGORY_PS && next != UTF8PROC_CATEGORY_PE &&
           next != UTF8PROC_CATEGORY_PO && next != UTF8PROC_CATEGORY_MN;
}

/* How far a line has got. */
typedef struct line {
    int next;    /* character */
    int glyphs;  /* in the whole setting */
    float width; /* up to the last character that is no space */
} line;

/* Sets one line from `at` on, and leaves `at` at its end. */
static bool set_line(sw_setting *setting, const sw_label_desc *label, int count, line *at,
                     sw_error *error) {
    sw_font *font = label->font;
    const int32_t *text = setting->characters;
    const int first = at->next, first_glyph = at->glyphs;
    line last_break = {.next = -1};
    float pen = at->width = 0;
    for (int previous = -1; at->next < count && text[at->next] != '\n'; at->next++) {
        const int32_t c = text[at->next];
        const bool is_space = c == ' ' || c == '\t' || c == NO_BREAK_SPACE;
        const int number = sw_font_letter(font, is_space ? ' ' : (uint32_t)c, error);
        if (number < 0)
            return false;
        const sw_letter *letter = &font->letters[number];
        pen += previous < 0 ? 0 : sw_font_kerning(font, &font->letters[previous], letter);
        previous = number;
        if (label->width > 0 && !is_space && at->next > first && at->glyphs > first_glyph) {
            last_break = may_break_between(text[at->next - 1], c) ? *at : last_break;
            if (pen + letter->advance > label->width && letter->advance > 0) {
                *at = last_break.next < 0 ? *at : last_break;
                return true;
            }
        }
        if (letter->has_ink && !is_space)
            setting->glyphs[at->glyphs++] = (sw_set_glyph){number, {pen, 0}};
        pen += letter->advance * (c == '\t' ? SPACES_TO_A_TAB : 1);
        at->width = is_space ? at->width : pen;
    }
    return true;
}

/* floorf would be a call into the C library, for processors without SSE 4. */
static float nearest_whole(float texels) {
    const float whole = (float)(int64_t)(texels += 0.5F);
    return whole - (float)(whole > texels);
}

bool sw_typeset(sw_setting *setting, const sw_label_desc *label, sw_error *error) {
    const char *text = label->text ? label->text : "";
    const size_t length = strlen(text);
    if (!check_label(label, length, error) ||
        !sw_reserve(&setting->characters, &setting->character_capacity, (int)length + 1,
                    sizeof(int32_t), error) ||
        !sw_reserve(&setting->glyphs, &setting->glyph_capacity, (int)length + 1,
                    sizeof(sw_set_glyph), error))
        return false;
    const int count = decode(setting->characters, (const uint8_t *)text, length, error);
    const sw_glyph_source *metrics = &label->font->source;
    const float pitch = label->line_height > 0 ? label->line_height : metrics->line_height;
    line at = {0, 0, 0};
    float widest = 0, drop = 0;
    for (bool more = count >= 0; more; drop += more ? pitch : 0) {
        const int first = at.glyphs;
        if (!set_line(setting, label, count, &at, error))
            return false;
        const float left = -at.width * (float)label->align / 2;
        for (sw_set_glyph *glyph = setting->glyphs + first; glyph < setting->glyphs + at.glyphs;
             glyph++)
            glyph->at = (sw_vec2){nearest_whole(left) + nearest_whole(glyph->at.x), -drop};
        widest = SW_MAX(at.width, widest);
        more = at.next < count;
        at.next += more && setting->characters[at.next] == '\n';
    }
    setting->count = at.glyphs;
    setting->size = (sw_vec2){ceilf(widest), drop + metrics->line_height};
    const float baseline = label->anchor == SW_ANCHOR_BASELINE
                               ? 0
                               : setting->size.y * (float)label->anchor / 2 - metrics->ascent;
    for (int i = 0; i < setting->count; i++)
        setting->glyphs[i].at.y = nearest_whole(setting->glyphs[i].at.y + baseline);
    return count >= 0;
}

void sw_setting_free(sw_setting *setting) {
    free(setting->glyphs);
    free(setting->characters);
}

bool sw_label_measure(const sw_label_desc *label, sw_vec2 *size, sw_error *error) {
    sw_label_desc given = label ? *label : (sw_label_desc){0};
    given.font = given.font ? sw_font_hold(given.font) : sw_font_load(NULL, error);
    sw_setting setting = {0};
    bool measured = given.font && sw_typeset(&setting, &given, error);
    if (measured)
        *size = setting.size;
    sw_setting_free(&setting);
    sw_font_destroy(given.font);
    return measured;
}
