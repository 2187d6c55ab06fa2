/* What the parts of a search share. search.h has the method. */
#ifndef AG_SEARCH_SEARCHER_H
#define AG_SEARCH_SEARCHER_H

#include "search/game.h"
#include "search/hash_set.h"
#include "search/landmarks.h"
#include "search/waits.h"

/* How much of a state is new. See novelty.c. */
typedef enum ag_novelty { AG_NEW_CHOICE, AG_NEW_STAGE, AG_NEW_PAIR, AG_NEW_WHOLE, AG_NOTHING_NEW } ag_novelty;

typedef struct ag_search_state {
    const struct ag_search_state *parent; /* NULL at the start */
    const ag_input *inputs;               /* of the move from there */
    const void *snapshot;
    uint32_t input_count;
    uint32_t depth;    /* moves from the start */
    uint32_t estimate; /* the caller's, or 0 */
    uint32_t seed;
    ag_novelty novelty;
} ag_search_state;

/* A state is visited twice: first for the moves that take transitions, and later for all the others. */
typedef struct ag_visit {
    uint64_t rank; /* the lowest is visited first */
    const ag_search_state *state;
    bool is_second;
} ag_visit;

typedef struct ag_searcher {
    const ag_search_options *options;
    ag_memory *memory;
    ag_arena arena;
    ag_game game;
    ag_merged merged;
    ag_landmarks *landmarks; /* for each merged variable that a game sets */
    ag_array lasting;        /* of the ids of the merged variables that count as a part of a state */
    bool is_searched[AG_MAX_LAYERS];

    ag_array states; /* of pointers to them */
    ag_array queue;  /* of ag_visit, as a binary heap */
    uint32_t visit_count;
    ag_hash_set features; /* that the states have had */
    size_t state_bytes, max_bytes;
    bool is_full; /* a state was left out for lack of room */

    const ag_search_state *state; /* the one in hand */
    double *present, *values;     /* for each merged variable: its value at that state, and in the move in hand */
    double *scratch[2];           /* as many again, for transition_moves.c */
    ag_array move;                /* of ag_input */
    ag_hash_set moves;            /* that this visit has tried */

    ag_array path; /* of ag_input. Once `is_found` is set, it leads from the start to the goal */
    uint32_t seed; /* that goes with it */
    bool is_found;
} ag_searcher;

static inline bool ag_is_search_over(const ag_searcher *searcher) {
    return searcher->is_found || ag_is_game_over_budget(&searcher->game);
}

/* One graph's instance at the state in hand. */
static inline const ag_instance *ag_instance_at(const ag_searcher *searcher, uint32_t graph) {
    const size_t offset = graph ? searcher->options->graphs[0]->instance_size : 0;
    return (const void *)((const char *)searcher->state->snapshot + offset);
}

/* novelty.c. Finds what is new about the game as it stands, which is then new no more. */
ag_novelty ag_note_novelty(ag_searcher *searcher);

/* states.c */
/* Keeps the game as a state, if that is novel. These inputs have led to it from `parent`. */
void ag_keep_state(ag_searcher *searcher, const ag_search_state *parent, const ag_input *inputs, uint32_t count);
/* Returns false if no state is left. */
bool ag_take_next_visit(ag_searcher *searcher, ag_visit *visit);
/* Makes `path` and `seed` those that lead to the state. */
void ag_recall_path(ag_searcher *searcher, const ag_search_state *state);

/* move.c. A move is built up in `move`, and then tried from the state in hand. */
/* Fills `present` and `values` from the game. */
void ag_read_values(ag_searcher *searcher);
/* Starts a move with the inputs that turn `present` into `values`. */
void ag_begin_move(ag_searcher *searcher);
/* These add to the move, and return false if the search may not make that input. */
bool ag_add_variant(ag_searcher *searcher, uint32_t graph, ag_variant variant);
bool ag_add_request(ag_searcher *searcher, uint32_t graph, ag_node node, ag_clip clip, ag_play_options how);
/* Tries the move with an update of 0 s. Unless that takes a transition in `layer`, it then tries it with each wait. */
void ag_try_move(ag_searcher *searcher, uint32_t layer, ag_wait_detail detail);

/* transition_moves.c */
/* Tries values that take each candidate transition, and ones that take none. With `at_boundaries` it moves their
 * variables, one at a time, to the boundaries of their tests. */
void ag_try_transitions(ag_searcher *searcher, bool at_boundaries);
/* Changes `values` so that as few candidates hold as can be. */
void ag_find_resting_values(ag_searcher *searcher);
/* The same for the candidates of one node, which need not be current, and within an aim unless that is AG_NONE. */
void ag_find_values_to_stay_at(ag_searcher *searcher, uint32_t graph, uint32_t node, uint32_t aim);

/* other_moves.c */
void ag_try_requests(ag_searcher *searcher);
void ag_try_other_moves(ag_searcher *searcher);

/* random_play.c */
void ag_play_at_random(ag_searcher *searcher);

/* shrink.c. Makes `path` and `seed` simpler, so that they still reach the goal. */
void ag_shrink_path(ag_searcher *searcher);

#endif
