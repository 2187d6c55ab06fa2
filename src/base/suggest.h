/* Finds the name that is closest to a misspelt one, for a "did you mean" at the end of a message. */
#ifndef AG_BASE_SUGGEST_H
#define AG_BASE_SUGGEST_H

#include <stdbool.h>
#include <stddef.h>

enum { AG_LONGEST_SUGGESTION = 63 };

/* Start with `{.wanted = name}`, and offer every name that would do. */
typedef struct ag_suggestion {
    const char *wanted;
    size_t distance;                       /* edits from `wanted` to the closest name so far */
    char text[AG_LONGEST_SUGGESTION + 24]; /* "; did you mean 'name'?", or empty if none is close */
} ag_suggestion;

/* Returns whether this name is the closest so far. */
bool ag_suggest(ag_suggestion *suggestion, const char *name);

#endif
