#include "shading/tokens.h"

#include <string.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

int sw_blank_comments(char *code) {
    int line = 1, block_line = 0;
    bool in_line_comment = false;
    for (char *c = code; *c; c++) {
        if (*c == '\n') {
            line++;
            in_line_comment = false;
        } else if (block_line && c[0] == '*' && c[1] == '/') {
            block_line = 0;
            *c++ = ' ';
            *c = ' ';
        } else if (!block_line && !in_line_comment && c[0] == '/' && (c[1] == '*' || c[1] == '/')) {
            in_line_comment = c[1] == '/';
            block_line = in_line_comment ? 0 : line;
            *c++ = ' ';
            *c = ' ';
        } else if (c[0] == '\xc2' && c[1] == '\xa0') {
            *c++ = ' ';
            *c = ' ';
        } else if (block_line || in_line_comment || *c == '\r') {
            *c = ' ';
        }
    }
    return block_line;
}

sw_token sw_token_after(sw_token token) {
    const char *start = token.start + token.length;
    for (; *start && (unsigned char)*start <= ' '; start++)
        token.line += *start == '\n';
    const char *end = start + (*start != '\0');
    bool is_number = is_digit(*start) || (*start == '.' && is_digit(start[1]));
    if (is_number || is_letter(*start))
        while (
            is_letter(*end) || is_digit(*end) ||
            (is_number && (*end == '.' || ((*end == '-' || *end == '+') && (end[-1] | 32) == 'e'))))
            end++;
    return (sw_token){start, (int)(end - start), token.line};
}

sw_token sw_code_token_after(sw_token token) {
    for (token = sw_token_after(token); sw_token_is(token, "#"); token = sw_token_after(token))
        token.length = (int)strcspn(token.start, "\n");
    return token;
}

bool sw_token_is(sw_token token, const char *text) {
    return strlen(text) == (size_t)token.length && !memcmp(token.start, text, (size_t)token.length);
}

bool sw_tokens_match(sw_token a, sw_token b) {
    return a.length == b.length && !memcmp(a.start, b.start, (size_t)a.length);
}

bool sw_code_mentions(const char *code, sw_token word) {
    sw_token token = sw_token_after(sw_token_before(code));
    while (token.length && !sw_tokens_match(token, word))
        token = sw_token_after(token);
    return token.length > 0;
}

bool sw_token_is_word(sw_token token) {
    return is_letter(*token.start);
}
