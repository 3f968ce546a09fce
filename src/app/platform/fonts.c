/* The system's fonts, from the most to the least fitting. fontconfig lists them where there is one,
 * and elsewhere the system's folders do. Each is opened when it is first needed. */
#include "app/platform/typeface.h"

#include "base/file.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#ifdef HAVE_FONTCONFIG
#include <fontconfig/fontconfig.h>
#endif

enum { SIZES_KEPT = 4 };

typedef struct candidate {
    char *path; /* NULL once it has failed to load */
    int face;
    void *characters; /* fontconfig's set, or NULL if that is not known */
    sw_font *fonts[SIZES_KEPT];
    int sizes[SIZES_KEPT], next_size;
} candidate;

static candidate *candidates;
static int count = -1, capacity;

static void add_candidate(const char *path, int face, void *characters) {
    if (sw_reserve(&candidates, &capacity, count + 1, sizeof *candidates, NULL))
        candidates[count++] =
            (candidate){sw_copy_text(path, strlen(path), NULL), face, .characters = characters};
}

#ifdef HAVE_FONTCONFIG
static void list_candidates(void) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    if (!config)
        return;
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif");
    FcResult result;
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcFontSet *set = FcFontSort(config, wanted, FcFalse, NULL, &result);
    for (int i = 0; set && i < set->nfont; i++) {
        FcChar8 *path;
        FcCharSet *characters;
        int index = 0;
        FcPatternGetInteger(set->fonts[i], FC_INDEX, 0, &index);
        /* The index's upper half chooses a style of a variable font. */
        if (FcPatternGetString(set->fonts[i], FC_FILE, 0, &path) == FcResultMatch &&
            FcPatternGetCharSet(set->fonts[i], FC_CHARSET, 0, &characters) == FcResultMatch)
            add_candidate((const char *)path, index & 0xffff, FcCharSetCopy(characters));
    }
    if (set)
        FcFontSetDestroy(set);
    FcPatternDestroy(wanted);
    FcConfigDestroy(config);
}

static bool may_have(const candidate *font, uint32_t character) {
    return FcCharSetHasChar(font->characters, character);
}
#else
static bool add_file(void *folder, const char *name) {
    char path[SW_LONGEST_PATH];
    bool is_font = sw_path_ends_with(name, ".ttf") || sw_path_ends_with(name, ".otf") ||
                   sw_path_ends_with(name, ".ttc");
    if (*name == '.' || !sw_path_join(path, folder, name))
        return true;
    if (is_font)
        add_candidate(path, 0, NULL);
    else if (sw_path_kind_of(path) == SW_PATH_FOLDER)
        sw_list_folder(path, add_file, path);
    return true;
}

static void list_candidates(void) {
    static const char *const usual[] = {"segoeui.ttf",
                                        "msyh.ttc",
                                        "malgun.ttf",
                                        "seguiemj.ttf",
                                        "Helvetica.ttc",
                                        "Hiragino Sans GB.ttc",
                                        "truetype/dejavu/DejaVuSans.ttf"};
    char folders[][SW_LONGEST_PATH] = {"", "/System/Library/Fonts", "/usr/share/fonts"};
    if (getenv("WINDIR"))
        sw_path_join(folders[0], getenv("WINDIR"), "Fonts");
    for (int i = !*folders[0]; i < SW_COUNT_OF(folders); i++) {
        for (int n = 0; n < SW_COUNT_OF(usual); n++)
            add_file(folders[i], usual[n]);
        sw_list_folder(folders[i], add_file, folders[i]);
    }
}

static bool may_have(const candidate *font, uint32_t character) {
    (void)font, (void)character;
    return true;
}
#endif

/* A font that has yet to be of use is not kept: all the system's together are large. */
static bool draw_with(candidate *from, uint32_t character, int size, sw_glyph *glyph) {
    for (int i = 0; i < SIZES_KEPT; i++)
        if (from->sizes[i] == size)
            return sw_font_glyph(from->fonts[i], character, glyph);
    sw_font *font =
        sw_font_load(&(sw_font_desc){from->path, .size = (float)size, .face = from->face}, NULL);
    if (!font) {
        free(from->path);
        from->path = NULL;
    }
    if (!font || !sw_font_glyph(font, character, glyph)) {
        sw_font_destroy(font);
        return false;
    }
    int place = from->next_size++ % SIZES_KEPT;
    sw_font_destroy(from->fonts[place]);
    from->fonts[place] = font;
    from->sizes[place] = size;
    return true;
}

bool system_glyph(uint32_t character, int size, sw_glyph *glyph) {
    if (count < 0) {
        count = 0;
        list_candidates();
    }
    for (int i = 0; i < count; i++)
        if (candidates[i].path && may_have(&candidates[i], character) &&
            draw_with(&candidates[i], character, size, glyph))
            return true;
    return false;
}
