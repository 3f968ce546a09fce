/* XML through expat, for every format that is written in it. */
#ifndef SW_ATLAS_FORMATS_XML_H
#define SW_ATLAS_FORMATS_XML_H

#include "atlas/loader.h"

#include <string.h>

/* Each returns false, with the loader's error set, to stop. The loader's line is the element's. */
typedef struct sw_xml_handlers {
    /* `attributes` holds names and values in turn, and then NULL. */
    bool (*begin)(void *context, const char *name, const char **attributes);
    /* May be NULL. It is given the text since the tag before, which it may change. */
    bool (*end)(void *context, const char *name, char *text);
} sw_xml_handlers;

bool sw_xml_parse(sw_loader *loader, const char *text, sw_xml_handlers handlers, void *context);

static inline const char *sw_attribute(const char **attributes, const char *key) {
    for (; *attributes; attributes += 2)
        if (!strcmp(*attributes, key))
            return attributes[1];
    return NULL;
}

static inline bool sw_number_attribute(sw_loader *loader, const char **attributes, const char *key,
                                       double *number) {
    return sw_read_number(loader, key, sw_attribute(attributes, key), number);
}

#endif
