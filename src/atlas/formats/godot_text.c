#include "atlas/formats/godot.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define PUNCTUATION SW_BLANKS ",:=()[]{}\";"

typedef struct parser {
    sw_tree *tree;
    const char *at;
    sw_text word;
} parser;

static void skip(parser *p, const char *others) {
    for (; *p->at && (strchr(SW_BLANKS ";", *p->at) || strchr(others, *p->at)); p->at++) {
        if (*p->at == ';')
            p->at += strcspn(p->at, "\r\n") - 1;
        p->tree->loader->line += *p->at == '\n';
    }
}

static bool refuse(const parser *p) {
    if (!*p->at)
        return sw_malformed(p->tree->loader, "syntax error: the file ends too soon");
    return sw_malformed(p->tree->loader, "syntax error at '%.*s'%s",
                        (int)SW_MIN(strcspn(p->at, "\r\n"), 24), p->at,
                        strstr(p->at, "\n>>>>>>>") ? ": it holds a merge conflict" : "");
}

static void read_escape(parser *p) {
    const int digits = *p->at == 'u' ? 4 : *p->at == 'U' ? 6 : 0;
    char code[7] = "", bytes[4] = {(char)(*p->at == 'n' ? '\n' : *p->at == 't' ? '\t' : *p->at)};
    utf8proc_ssize_t size = 1;
    if (digits && strspn(p->at + 1, "0123456789abcdefABCDEF") >= (size_t)digits) {
        memcpy(code, p->at + 1, (size_t)digits);
        int32_t character = (int32_t)strtol(code, NULL, 16);
        size = utf8proc_encode_char(utf8proc_codepoint_valid(character) ? character : '?',
                                    (utf8proc_uint8_t *)bytes);
        p->at += digits;
    }
    sw_text_append(&p->word, bytes, (size_t)size);
}

/* Appends a quoted text, or else all up to any of `stops`, to the word. */
static bool read_word(parser *p, const char *stops) {
    p->at += (*p->at == '&' || *p->at == '^' || *p->at == '@') && p->at[1] == '"';
    const size_t length = strcspn(p->at, stops);
    if (*p->at != '"') {
        sw_text_append(&p->word, p->at, length);
        p->at += length;
        return length || refuse(p);
    }
    for (p->at++; *p->at && *p->at != '"'; p->at++) {
        p->tree->loader->line += *p->at == '\n';
        if (*p->at == '\\' && p->at[1]) {
            p->at++;
            read_escape(p);
        } else {
            sw_text_append(&p->word, p->at, 1);
        }
    }
    return *p->at ? (p->at++, true) : refuse(p);
}

static bool add_word(parser *p) {
    sw_text_append(&p->word, "", 0);
    p->word.length = 0;
    return sw_tree_add(p->tree, p->word.failed ? NULL : cJSON_CreateString(p->word.chars));
}

static bool read_value(parser *p);

/* A dictionary's keys may be of any type, so one whose first is no text is read as a list. */
static bool read_list(parser *p) {
    const char close = (char)(*p->at == '(' ? ')' : *p->at + 2);
    const char *first = p->at + 1 + strspn(p->at + 1, SW_BLANKS "&");
    p->at++;
    if (!sw_tree_add(p->tree,
                     close == '}' && *first == '"' ? cJSON_CreateObject() : cJSON_CreateArray()))
        return false;
    for (skip(p, ""); *p->at != close; skip(p, ",:"))
        if (!read_value(p))
            return false;
    p->at++;
    sw_tree_close(p->tree);
    return true;
}

static bool read_reference(parser *p) {
    p->word.chars[1] = p->word.chars[0];
    p->word.chars[0] = '(';
    p->word.length = 2;
    p->at++;
    skip(p, "");
    if (!read_word(p, PUNCTUATION))
        return false;
    skip(p, "");
    return *p->at == ')' ? (p->at++, add_word(p)) : refuse(p);
}

static bool read_value(parser *p) {
    if (*p->at == '[' || *p->at == '{')
        return read_list(p);
    if (!read_word(p, PUNCTUATION))
        return false;
    if (p->at[-1] == '"' || p->word.failed || (*p->at != '(' && *p->at != '['))
        return add_word(p);
    if (*p->at == '(' &&
        (!strcmp(p->word.chars, "ExtResource") || !strcmp(p->word.chars, "SubResource")))
        return read_reference(p);
    p->word.length = 0;
    if (*p->at == '(')
        return read_list(p);
    /* Array[TYPE]([...]) is its one argument. */
    p->at += strcspn(p->at, "]");
    if (strncmp(p->at, "](", 2) != 0 || !p->at[2] || !strchr("[{", p->at[2]))
        return refuse(p);
    p->at += 2;
    return read_list(p) && (*p->at == ')' ? (p->at++, true) : refuse(p));
}

static bool read_field(parser *p, const char *prefix) {
    sw_text_print(&p->word, "%s", prefix);
    if (!read_word(p, SW_BLANKS "=]") || !add_word(p))
        return false;
    skip(p, "");
    if (*p->at != '=')
        return refuse(p);
    p->at++;
    skip(p, "");
    return read_value(p);
}

static bool read_section(parser *p) {
    if (*p->at != '[')
        return refuse(p);
    p->at++;
    bool going = sw_tree_add(p->tree, cJSON_CreateObject()) && sw_tree_add_text(p->tree, "[") &&
                 read_word(p, PUNCTUATION) && add_word(p);
    for (skip(p, ""); going && *p->at != ']'; skip(p, ""))
        going = read_field(p, "[");
    p->at += going;
    for (skip(p, ""); going && *p->at && *p->at != '['; skip(p, ""))
        going = read_field(p, "");
    sw_tree_close(p->tree);
    return going;
}

bool sw_godot_parse(sw_tree *tree, const char *text) {
    parser p = {tree, text, {0}};
    tree->loader->line = 1;
    bool going = sw_tree_add(tree, cJSON_CreateArray());
    for (skip(&p, ""); going && *p.at;)
        going = read_section(&p);
    tree->loader->line = 0;
    free(p.word.chars);
    return going;
}
