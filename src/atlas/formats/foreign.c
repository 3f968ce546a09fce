/* Files of other tools that people take for sheets. Each is named, with a way to its pictures. The
 * text is only searched, not parsed: nothing comes of it but a message. */
#include "atlas/formats/formats.h"

#include "base/memory.h"

#include <string.h>

void sw_name_foreign_format(sw_loader *loader, const char *text) {
    static const struct {
        char first;
        const char *sign, *message;
    } others[] = {
        {'{', "\"LDtk Project JSON\"",
         "is an LDtk project, which is not read; open its tileset's image with --cell WxH"},
        {'<', "texturePackerVersion",
         "is a TexturePacker project; publish it as JSON (Hash), and open that"},
        {'{', "\"bones\"", "is a skeleton, which is not read; open the atlas that came with it"},
        {'{', "\"SPRITES\"",
         "is Adobe Animate's texture atlas, which holds parts and not frames; choose Generate "
         "Sprite Sheet, as Sparrow or Starling"},
    };
    char first = text[strspn(text, SW_BLANKS)];
    if (!strchr("{<", first) || strstr(text, first == '{' ? "\"frames\"" : "<TextureAtlas") ||
        strstr(text, "<plist"))
        return;
    loader->line = 0;
    for (int i = 0; i < SW_COUNT_OF(others); i++)
        if (first == others[i].first && strstr(text, others[i].sign))
            sw_loader_error(loader, SW_ERROR_FORMAT, "%s", others[i].message);
}
