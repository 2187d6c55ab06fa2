/* Compares names by their edit distance. */
#include "base/suggest.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* Counts the edits that turn `a` into `b`, ignoring case. A swap of neighbours is one edit. If it takes more than
 * `most`, the result is only some number above that. */
static size_t edit_distance(const char *a, const char *b, size_t most) {
    while (*a && ag_lower_case(*a) == ag_lower_case(*b)) a++, b++;
    if (!*a || !*b) return strlen(a) + strlen(b);
    if (!most) return 1;
    const size_t swapped =
        ag_lower_case(a[0]) == ag_lower_case(b[1]) && ag_lower_case(a[1]) == ag_lower_case(b[0]) ? 2 : 1;
    const size_t rest[] = {edit_distance(a + swapped, b + swapped, most - 1), edit_distance(a + 1, b, most - 1),
                           edit_distance(a, b + 1, most - 1)};
    const size_t least = rest[0] < rest[1] ? rest[0] : rest[1];
    return 1 + (least < rest[2] ? least : rest[2]);
}

bool ag_suggest(ag_suggestion *suggestion, const char *name) {
    const size_t length = strlen(name);
    if (length > AG_LONGEST_SUGGESTION || strlen(suggestion->wanted) > length + 2) return false;
    /* The shorter a name, the fewer edits make it a different word. */
    const size_t most = length < 2 || (length < 3 && strlen(suggestion->wanted) < 3) ? 0 : length < 6 ? 1 : 2;
    const size_t distance = edit_distance(suggestion->wanted, name, most);
    if (distance > most || (suggestion->text[0] && distance >= suggestion->distance)) return false;
    suggestion->distance = distance;
    snprintf(suggestion->text, sizeof suggestion->text, "; did you mean '%s'?", name);
    return true;
}
