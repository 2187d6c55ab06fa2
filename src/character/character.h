/* The layout of a character, which is one flat block:
 *
 *   ag_character
 *   the instance
 *   the samples of each update in its history, with room for the graph's `max_samples`
 *   two ag_offsets, unless it has no inertialization
 *   an ag_workspace, unless it was made to share one
 *
 * A pose is made from the last update's samples. Then come the offsets of inertial transitions, the graph's IK, and the
 * offsets that smooth over a jump. Making a pose changes nothing in the character. */
#ifndef AG_CHARACTER_CHARACTER_H
#define AG_CHARACTER_CHARACTER_H

#include "character/workspace.h"
#include "graph/instance.h"
#include "pose/inertia.h"

typedef enum ag_offsets_kind { AG_TRANSITION_OFFSETS, AG_SMOOTHING_OFFSETS, AG_OFFSETS_KINDS } ag_offsets_kind;

typedef struct ag_past_update {
    uint32_t sample_count;
    float seconds; /* since the one before; at least AG_MIN_STEP if the history holds that one */
} ag_past_update;

/* The last updates. A transition blends their samples again, to find the old pose and its velocity. Each sample's
 * `delta` is as if it had played for all of the update's seconds. */
typedef struct ag_history {
    ag_past_update updates[AG_VELOCITY_POSES]; /* the last one first */
    uint32_t count;
    uint32_t capacity; /* AG_VELOCITY_POSES; or 1 with no inertialization, and 0 with no model */
    uint32_t newest;   /* the samples lie in a ring, and this is the last update's place in it */
} ag_history;

struct ag_character {
    const ag_rig *rig;
    ag_workspace *shared_workspace; /* NULL if it uses its own */
    size_t size;                    /* bytes of the whole block */
    /* Bytes from its start to each part, or 0 if it lacks that. */
    size_t samples_at, offsets_at[AG_OFFSETS_KINDS], workspace_at;
    ag_history history;
};

static inline size_t ag_character_header_size(void) { return ag_round_up(sizeof(ag_character), AG_ALIGNMENT); }

static inline ag_instance *ag_edit_instance(ag_character *character) {
    return (void *)((char *)character + ag_character_header_size());
}

static inline const ag_instance *ag_read_instance(const ag_character *character) {
    return (const void *)((const char *)character + ag_character_header_size());
}

static inline size_t ag_past_samples_at(const ag_character *character, uint32_t age) {
    const ag_history *history = &character->history;
    AG_ASSERT(age < history->capacity);
    const uint32_t place = history->newest + age - (history->newest + age < history->capacity ? 0 : history->capacity);
    return character->samples_at + place * (size_t)character->rig->graph->max_samples * sizeof(ag_sample);
}

/* `age` is 0 for the last update. */
static inline ag_sample *ag_edit_past_samples(ag_character *character, uint32_t age) {
    return (void *)((char *)character + ag_past_samples_at(character, age));
}

static inline const ag_sample *ag_read_past_samples(const ag_character *character, uint32_t age) {
    return (const void *)((const char *)character + ag_past_samples_at(character, age));
}

/* NULL if the character has no inertialization. */
static inline ag_offsets *ag_edit_offsets(ag_character *character, ag_offsets_kind kind) {
    return character->offsets_at[kind] ? (void *)((char *)character + character->offsets_at[kind]) : NULL;
}

/* NULL unless some target has an offset. */
static inline const ag_offsets *ag_running_offsets(const ag_character *character, ag_offsets_kind kind) {
    const ag_offsets *offsets = (const void *)((const char *)character + character->offsets_at[kind]);
    return character->offsets_at[kind] && offsets->is_decaying ? offsets : NULL;
}

/* ---- character.c ---- */

/* Its own workspace or the shared one, ready for use. */
ag_workspace *ag_workspace_of(ag_character *character);
/* Empties the history, and ends all offsets. */
void ag_forget_past(ag_character *character);
/* Copies one kind of offsets between characters of one model. */
void ag_copy_offsets(ag_character *to, const ag_character *from, ag_offsets_kind kind);

/* ---- history.c. The functions that take an output overwrite its results. ---- */

void ag_record_update(ag_character *character, const ag_inertial_update *update);
/* It is 0 for an instance that was never updated. */
uint32_t ag_count_started_layers(const ag_instance *instance);
/* Makes the history fit an instance that may have got to its state in another way: unless the last update agrees with
 * what the instance plays, that replaces the history. */
void ag_align_history(ag_character *character, ag_output *output);
/* Whether a saved or packed update could be in a history of `count` updates. */
bool ag_is_sound_past_update(ag_past_update update, uint32_t age, uint32_t count);
/* Fills in the update's `old` and `old_layers`. The history must not be empty. */
void ag_find_old_pose(const ag_character *character, ag_inertial_update *update);

/* ---- update.c ---- */

/* Makes the character's pose but for its smoothing. The workspace may be another character's of the same rig. */
void ag_pose_unsmoothed(ag_joint_block *into, const ag_character *character, ag_workspace *workspace);

#endif
