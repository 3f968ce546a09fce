#include "atlas/formats/xml.h"

#include "base/memory.h"
#include "base/text.h"

#include <expat.h>

#include <stdlib.h>

typedef struct reader {
    sw_loader *loader;
    sw_xml_handlers handlers;
    void *context;
    XML_Parser parser;
    sw_text text;
    int lines_skipped;
    bool failed;
} reader;

static void note_line(reader *from) {
    from->loader->line = from->lines_skipped + (int)XML_GetCurrentLineNumber(from->parser);
}

static void stop(reader *from) {
    from->failed = true;
    XML_StopParser(from->parser, XML_FALSE);
}

static void XMLCALL on_begin(void *context, const char *name, const char **attributes) {
    reader *from = context;
    note_line(from);
    from->text.length = 0;
    if (!from->failed && !from->handlers.begin(from->context, name, attributes))
        stop(from);
}

static void XMLCALL on_end(void *context, const char *name) {
    reader *from = context;
    if (from->failed)
        return;
    sw_text_append(&from->text, "", 0);
    if (from->text.failed)
        sw_set_error(from->loader->error, SW_ERROR_MEMORY, "out of memory while parsing XML");
    if (from->text.failed || !from->handlers.end(from->context, name, from->text.chars))
        stop(from);
    from->text.length = 0;
}

static void XMLCALL on_text(void *context, const char *text, int length) {
    sw_text_append(&((reader *)context)->text, text, (size_t)length);
}

/* No exporter writes definitions, and their entities can make a small file cost gigabytes. */
static void XMLCALL on_doctype(void *context, const char *name, const char *system_id,
                               const char *public_id, int has_definitions) {
    (void)name, (void)system_id, (void)public_id;
    reader *from = context;
    if (!has_definitions)
        return;
    note_line(from);
    sw_loader_error(from->loader, SW_ERROR_FORMAT,
                    "definitions in a DOCTYPE are not read; write the values in place");
    stop(from);
}

/* expat allows nothing before the declaration, where some packers put a comment. */
static const char *skip_preamble(reader *from, const char *text) {
    const char *start = text + strspn(text, SW_BLANKS), *end;
    while (!strncmp(start, "<!--", 4) && (end = strstr(start + 4, "-->")))
        start = end + 3 + strspn(end + 3, SW_BLANKS);
    for (const char *c = text; c < start; c++)
        from->lines_skipped += *c == '\n';
    return start;
}

static bool parse(reader *from, const char *text) {
    text = skip_preamble(from, text);
    XML_SetUserData(from->parser, from);
    XML_SetElementHandler(from->parser, on_begin, from->handlers.end ? on_end : NULL);
    XML_SetCharacterDataHandler(from->parser, from->handlers.end ? on_text : NULL);
    XML_SetStartDoctypeDeclHandler(from->parser, on_doctype);
    if (XML_Parse(from->parser, text, (int)strlen(text), XML_TRUE) == XML_STATUS_OK || from->failed)
        return !from->failed;
    enum XML_Error code = XML_GetErrorCode(from->parser);
    if (code == XML_ERROR_NO_MEMORY)
        return sw_fail(from->loader->error, SW_ERROR_MEMORY, "out of memory while parsing XML");
    note_line(from);
    const char *stop = text + SW_MAX(XML_GetCurrentByteIndex(from->parser), 0), *before = stop;
    while (before > text && !strchr("&\"'<>;", before[-1]))
        before--;
    const char *advice = before > text && before[-1] == '&' ? "; in a name, write & as &amp;"
                         : *stop == '<'                     ? "; in a name, write < as &lt;"
                                                            : "";
    return sw_malformed(from->loader, "XML syntax error: %s%s", XML_ErrorString(code),
                        code == XML_ERROR_INVALID_TOKEN ? advice : "");
}

bool sw_xml_parse(sw_loader *loader, const char *text, sw_xml_handlers handlers, void *context) {
    /* The text is UTF-8 by now, whatever its declaration says. */
    reader from = {loader, handlers, context, .parser = XML_ParserCreate("UTF-8")};
    if (!from.parser)
        return sw_fail(loader->error, SW_ERROR_MEMORY, "out of memory for an XML parser");
    bool parsed = parse(&from, text);
    XML_ParserFree(from.parser);
    free(from.text.chars);
    loader->line = 0;
    return parsed;
}
