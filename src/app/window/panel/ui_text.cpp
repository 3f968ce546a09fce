/* Text in any script. ImGui's own font has Latin-1 alone, and how it takes more differs between its
 * versions. So text that has other characters is set here, and those are drawn as pictures. */
#include "app/window/panel/ui_host.h"

extern "C" {
#include "app/platform/typeface.h"
}

#include <glad/gl.h>
#include <utf8proc.h>

#include <cmath>
#include <cstring>
#include <map>
#include <string>

namespace {

constexpr utf8proc_int32_t FIRST_FOREIGN = 0x100, REPLACEMENT = 0xfffd;

struct picture {
    GLuint texture; /* 0 if no font has it */
    sw_glyph glyph;
};

std::map<std::pair<int, utf8proc_int32_t>, picture> pictures; /* by size, then character */

const picture &picture_of(utf8proc_int32_t character, int size) {
    auto known = pictures.find({size, character});
    if (known != pictures.end())
        return known->second;
    picture made = {0, {nullptr, size / 2, size * 2 / 3, 1, size * 2 / 3, size / 2.0F + 2}};
    sw_font *font = typeface_at(size, nullptr);
    sw_glyph glyph;
    if (font && sw_font_glyph(font, static_cast<uint32_t>(character), &glyph)) {
        made.glyph = glyph;
        glGenTextures(1, &made.texture);
        glBindTexture(GL_TEXTURE_2D, made.texture);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, glyph.width, glyph.height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, glyph.pixels);
        glBindTexture(GL_TEXTURE_2D, 0);
    }
    return pictures[{size, character}] = made;
}

/* Paints one character with its top left at `at`, unless `list` is null. Returns its width. */
float put(ImDrawList *list, ImVec2 at, utf8proc_int32_t character, ImU32 color) {
    const float baseline = 10.0F / 13; /* of ImGui's font, from the top */
    if (character < FIRST_FOREIGN) {
        char text[5] = "";
        utf8proc_encode_char(character, reinterpret_cast<utf8proc_uint8_t *>(text));
        if (list)
            list->AddText(at, color, text);
        return ImGui::CalcTextSize(text).x;
    }
    const float units = ui_host::scale / ui_pixels_per_point(), line = ImGui::GetFontSize();
    const picture &shown = picture_of(character, static_cast<int>(std::lround(line / units)));
    const sw_glyph &glyph = shown.glyph;
    ImVec2 low(std::round(at.x / units + glyph.left) * units,
               std::round((at.y + line * baseline) / units + 1 - glyph.top) * units);
    ImVec2 high(low.x + glyph.width * units, low.y + glyph.height * units);
    if (list && shown.texture) // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui's way
        list->AddImage((ImTextureID) static_cast<uintptr_t>(shown.texture), low, high, {0, 0},
                       {1, 1}, color);
    else if (list)
        list->AddRect(low, high, color);
    return glyph.advance * units;
}

/* With accents joined to their letters, as macOS does not in the names of files. */
std::u32string decoded(const char *text) {
    std::u32string characters;
    for (const char *end = text + std::strlen(text); text < end;) {
        utf8proc_int32_t character;
        utf8proc_ssize_t size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t *>(text),
                                                 end - text, &character);
        text += size > 0 ? size : 1;
        if (size < 0 || !utf8proc_get_property(character)->ignorable)
            characters += static_cast<char32_t>(size > 0 ? character : REPLACEMENT);
    }
    characters.resize(static_cast<size_t>(utf8proc_normalize_utf32(
        reinterpret_cast<utf8proc_int32_t *>(&characters[0]),
        static_cast<utf8proc_ssize_t>(characters.size()),
        static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STABLE))));
    return characters;
}

/* Up to the next space, or the next character that a line may begin with. */
float width_of_word(const char32_t *word) {
    float width = put(nullptr, {}, static_cast<utf8proc_int32_t>(*word), 0);
    while (*word > ' ' && *++word > ' ' && utf8proc_charwidth(static_cast<int>(*word)) < 2)
        width += put(nullptr, {}, static_cast<utf8proc_int32_t>(*word), 0);
    return width;
}

} // namespace

bool ui_host::is_foreign(const char *text) {
    const unsigned char first_lead = 0xc4; /* of the characters past Latin-1 */
    while (*text && static_cast<unsigned char>(*text) < first_lead)
        text++;
    return *text;
}

ImVec2 ui_host::paint_foreign(ImDrawList *list, ImVec2 at, const char *text, ImU32 color,
                              float wrap) {
    const std::u32string characters = decoded(text);
    const float line = ImGui::GetFontSize();
    ImVec2 pen(0, 0);
    float widest = 0;
    for (const char32_t *c = characters.c_str(); *c; c++) {
        const auto character = static_cast<utf8proc_int32_t>(*c);
        bool begins_word = pen.x > 0 && c[-1] == ' ';
        if (*c == '\n' ||
            (pen.x > 0 && *c != ' ' &&
             pen.x + (begins_word ? width_of_word(c) : put(nullptr, {}, character, 0)) > wrap))
            pen = {0, pen.y + line};
        if (*c != '\n')
            pen.x += put(list, {at.x + pen.x, at.y + pen.y}, character, color);
        widest = std::fmax(widest, pen.x);
    }
    return {widest, pen.y + line};
}

void ui_host::forget_glyphs() {
    for (auto &entry : pictures)
        glDeleteTextures(1, &entry.second.texture);
    pictures.clear();
}
