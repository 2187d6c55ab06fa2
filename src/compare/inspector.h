/* What the files that look for a difference share.
 *
 * A plain or a faint difference must be one that a recorded scenario notices. So they look at what its expectations and
 * its checksum hold, and weigh each number as those do: see step_log.c in the command. */
#ifndef AG_COMPARE_INSPECTOR_H
#define AG_COMPARE_INSPECTOR_H

#include "compare/difference.h"

typedef struct ag_inspector {
    const ag_pair *pair;
    const ag_standing_differences *standing;
    ag_searched_update *update;
    ag_text *words;             /* NULL, or one for each graph */
    ag_layer layer;             /* the one in hand */
    ag_node nodes[AG_VERSIONS]; /* its current ones */
    ag_difference found;
} ag_inspector;

/* inspector.c. These three return whether the difference is the most visible so far, and words are wanted for it. Those
 * are then empty, for ag_say to add to. */
bool ag_note_difference(ag_inspector *work, ag_visibility visibility, double size);
bool ag_note_plain(ag_inspector *work);
bool ag_note_numbers(ag_inspector *work, double a, double b);
void ag_say(ag_inspector *work, unsigned version, const char *format, ...) AG_PRINTF(3, 4);
/* With enough digits to show the difference that was noted. */
ag_number_text ag_number_in_words(const ag_inspector *work, double number);

static inline const char *ag_current_path(const ag_inspector *work, unsigned version) {
    return ag_node_path(work->pair->graphs[version], work->nodes[version]);
}

/* inspect_events.c */
void ag_inspect_events(ag_inspector *work, bool only_entries);

/* inspect_samples.c */
/* Most updates give the same samples in the same order, and then need no closer look. This covers all layers. */
bool ag_have_same_samples(const ag_inspector *work);
/* Returns whether the layer has any. */
bool ag_inspect_samples(ag_inspector *work, bool are_same);

#endif
