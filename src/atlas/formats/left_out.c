/* The answer for formats whose library was missing when this one was built. */
#include "atlas/formats/formats.h"
#include "atlas/formats/xml.h"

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

bool sw_measure_gif(sw_loader *loader, sw_reader *input, int *width, int *height) {
    *width = *height = 0;
    return sw_load_gif(loader, input);
}

bool sw_draw_first_gif_frame(sw_loader *loader, sw_reader *input, const struct sw_canvas *canvas) {
    (void)canvas;
    return sw_load_gif(loader, input);
}
#endif
