/* Just enough of GLSL's grammar to find declarations. Judging the code is the driver's job. */
#ifndef SW_SHADING_TOKENS_H
#define SW_SHADING_TOKENS_H

#include <stdbool.h>

/* A word, a number or one other character. Its length is 0 at the end of the code. */
typedef struct sw_token {
    const char *start;
    int length, line;
} sw_token;

/* Turns comments, carriage returns and the no-break spaces of pasted code into spaces, so every
 * offset and line stays where it was. Returns the line of a comment that never ends, or 0. */
int sw_blank_comments(char *code);

static inline sw_token sw_token_before(const char *code) {
    return (sw_token){code, 0, 1};
}

sw_token sw_token_after(sw_token token);

/* The same, but passes over preprocessor lines. */
sw_token sw_code_token_after(sw_token token);

bool sw_token_is(sw_token token, const char *text);
bool sw_tokens_match(sw_token a, sw_token b);
bool sw_code_mentions(const char *code, sw_token word);
bool sw_token_is_word(sw_token token);

#endif
