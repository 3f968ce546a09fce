/* The answer for formats whose library was missing when this one was built. */
#include "atlas/formats/formats.h"
#include "atlas/formats/xml.h"
#include "atlas/images/decoder.h"

#ifdef SW_WITHOUT_XML
bool sw_xml_parse(sw_loader *loader, const char *text, sw_xml_handlers handlers, void *context) {
    (void)text, (void)handlers, (void)context;
    return sw_malformed(loader, "this build cannot read XML; install expat (libexpat1-dev) and "
                                "build again, or export it in another format");
}
#endif

#ifdef SW_WITHOUT_GIF
bool sw_load_gif(sw_loader *loader, sw_reader *input) {
    (void)input;
    return sw_malformed(loader, "this build cannot read GIF; install giflib (libgif-dev) and "
                                "build again, or export the frames as a PNG sheet");
}
#endif

#ifdef SW_WITHOUT_WEBP
sw_decoded sw_decode_webp(sw_reader *input, bool with_pixels) {
    (void)input, (void)with_pixels;
    return (sw_decoded){.failure = "this build cannot: install libwebp-dev and build again"};
}

bool sw_load_webp(sw_loader *loader, sw_reader *input) {
    return sw_add_image_page(loader, input);
}
#endif

#ifdef SW_WITHOUT_YAML
bool sw_load_unity(sw_loader *loader, const char *text) {
    (void)text;
    return sw_malformed(loader, "this build cannot read Unity's files; install libyaml "
                                "(libyaml-dev) and build again");
}
#endif
