/* "Did you mean": the closest of some names to one that was not found. */
#ifndef AG_BASE_SUGGEST_H
#define AG_BASE_SUGGEST_H

#include <stdbool.h>
#include <stddef.h>

enum { AG_LONGEST_SUGGESTION = 63 };

/* Start with `{.wanted = name}`, and offer every name that would do. */
typedef struct ag_suggestion {
    const char *wanted;
    size_t distance;
    char text[AG_LONGEST_SUGGESTION + 24]; /* "; did you mean 'name'?", or empty if none is close */
} ag_suggestion;

/* Returns whether this name is the closest so far. */
bool ag_suggest(ag_suggestion *suggestion, const char *name);

#endif
