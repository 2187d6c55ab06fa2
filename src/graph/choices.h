/* What a playback plays. A node has a choice for its motion, or one for each option of its `random`. A slot has one
 * more for each clip of the graph. Each of those has a further choice for every variant that replaces one of its clips.
 * So a playback picks a choice as it starts, and from then on all are played alike.
 *
 * The clips of a choice share one position, which is counted in cycles. */
#ifndef AG_GRAPH_CHOICES_H
#define AG_GRAPH_CHOICES_H

#include "graph/common.h"

/* A node event is a clip's plain event, or one of the two edges of a window. */
typedef enum ag_node_event_kind { AG_PLAIN_EVENT, AG_WINDOW_START, AG_WINDOW_END } ag_node_event_kind;

/* An event of one of a choice's clips, at its place in the cycle. */
typedef struct ag_node_event {
    double phase;        /* in the cycle, from 0 to 1 */
    uint32_t clip_event; /* of `clip_events` */
    uint32_t motion;     /* the index in the choice of the motion that plays the clip */
    uint32_t reverse;    /* going backwards, the choice's event with this index comes in this one's turn */
    uint32_t order;      /* decides among events of one phase: the order of the file */
    uint8_t kind;        /* an ag_node_event_kind */
} ag_node_event;

/* A window of one of a choice's clips, at its place in the cycle. One that wraps round is stored as two. */
typedef struct ag_window_def {
    double from, to;     /* 0 <= from < to <= 1 */
    uint32_t clip_event; /* of `clip_events` */
    uint32_t name;       /* that event's */
    uint32_t motion;     /* the index in the choice of the motion that plays the clip */
    uint16_t clip;
    bool loops; /* or else it comes only in cycle 0 */
} ag_window_def;

/* A position at which all of a choice's clips pass a sync marker of the same name. The last sync point only ends the
 * segment before it. */
typedef struct ag_sync_point {
    double position;     /* cycles */
    double per_position; /* 1 / the length of the segment that starts here, or 0 */
    uint32_t name;       /* the markers'; AG_NONE at the two ends of a one-shot */
} ag_sync_point;

/* The float just below 1. */
#define AG_LAST_LOOP_PHASE 0x1.fffffep-1F

/* How the samples follow from the position. The first two are quicker. They need a choice that has a mask, and whose
 * clips all loop or all play once. */
typedef enum ag_sampler {
    AG_SAMPLER_IN_PHASE, /* all clips have the same phase */
    AG_SAMPLER_SYNCED,   /* every clip follows the sync points */
    AG_SAMPLER_GENERAL
} ag_sampler;

/* The fields that the fast path reads come first. Some repeat others, or the node's, in a form that spares it a branch
 * or a load. */
typedef struct ag_choice_def {
    double rate;        /* cycles per second, before the multiplier and the blend's frequency are applied */
    double least, most; /* bounds of its position: 0 and 1, or infinite if it loops */
    double wraps;       /* 1 if it loops, or else 0 */
    float last_phase;   /* just below 1 if it loops, or else 1 */
    float frequency;    /* stands in for a blend's if it has no trees: 0 if its cycle is 0, or else 1 */
    uint32_t clip_mask; /* a bit for each motion that is a clip, if it has at most AG_MASK_MOTIONS */
    uint16_t multiplier_cell;
    uint8_t sampler;                     /* an ag_sampler */
    bool many_samples;                   /* it can give more than two samples at once */
    ag_span motions, trees, sync_points; /* each of the table of that name */
    float priority;                      /* its node's */
    uint16_t node;
    /* The choice that a request to play names: its node's first, or for a slot's clip that clip's with no variant. */
    uint16_t requested_as;
    uint16_t driver;    /* the variable that is its position, or AG_NO_ID */
    uint16_t original;  /* the choice that it stands for in a variant, or else itself */
    uint16_t slot_clip; /* the clip that the game gives a slot to get it, or AG_NO_ID */
    bool loops;
    bool sync_points_loop;
    bool all_events;     /* every clip of a blend reports its events, and not only the heaviest */
    bool may_lack_cycle; /* some weights make its cycle 0, so that all exit times hold */
    bool has_paces;      /* its rate depends on a sprite clip's facing */
    uint8_t traits;      /* for a batch: see eval/tile.h */
    /* Its first in `indices`, which has the original's choice for each variant number; AG_NONE if no variant changes
     * it. */
    uint32_t by_variant;
    ag_span node_events; /* sorted by phase */
    /* So many more follow those. They are the events of clips with no length, which come when a playback starts. */
    uint32_t zero_length_event_count;
    ag_span windows;         /* motion by motion */
    float weight;            /* of an option: how likely it is to be drawn, against the others */
    float fade_in, fade_out; /* seconds: the longest of its sprite clips', and for `fade_out` of those that loop */
} ag_choice_def;

AG_INLINE bool ag_is_driven(const ag_choice_def *choice) { return choice->driver != AG_NO_ID; }

/* Whether time brings it to an end. */
AG_INLINE bool ag_is_one_shot(const ag_choice_def *choice) { return !choice->loops && !ag_is_driven(choice); }

#endif
