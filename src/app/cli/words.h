/* Options as the words of a command line again: the reverse of options_parse. */
#ifndef APP_CLI_WORDS_H
#define APP_CLI_WORDS_H

#include "app/cli/options.h"
#include "base/text.h"

/* A list of words is an sw_text in which a NUL ends each. */
#define EACH_WORD(word, words)                                                                     \
    for (const char *(word) = (words).chars; (word) && (word) < (words).chars + (words).length;    \
         (word) += strlen(word) + 1)

void words_end_one(sw_text *words);

/* With commas between, and the fewest digits that read back as the same floats, or doubles. */
void words_add_numbers(sw_text *text, const double *numbers, int count, bool are_floats);

/* "--name=value" for each option that options->command takes and that is not at its default. It
 * writes one count, method, workload and number of threads, and no sheets. */
void words_add_options(sw_text *words, const options *options);

/* Those that are for that sheet alone. */
void words_add_own_options(sw_text *words, const options *options, int sheet);

/* Adds a space and the word, quoted as this system's shell needs. */
void words_quote(sw_text *line, const char *word);

#endif
