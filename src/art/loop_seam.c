/* The warning loop-seam: a looping clip does not end as it starts, and some node plays it past its end.
 *
 * The pose at the clip's end is compared with that at its start, once root motion has been taken out. Many exporters
 * leave out the closing frame, so a joint may be as far off as it moves in a frame there. If the graph names no root
 * joint, the game may, so a clip that only travels is left alone. */
#include "art/motion.h"

/* A jump of less than this share of the character's size is not seen. */
#define VISIBLE_SEAM 0.03
/* The longest frame that an exporter may have left out, in seconds and as a share of the clip. */
#define CLOSING_FRAME_SECONDS (1.0 / 12)
#define CLOSING_FRAME_SHARE 0.125

typedef struct seam_search {
    ag_motion_checker *checker;
    ag_vector *start, *end, *beside; /* for each of the body's joints */
    double *frame_steps;             /* likewise: how far it moves in a frame at either end */
    bool *is_reported;               /* for each clip */
} seam_search;

typedef struct seam {
    uint32_t joint;  /* an index into the body's joints */
    double distance; /* 0 if no joint jumps */
} seam;

/* The weight that a transition leaves its source when that has played `played` cycles, which take `cycle` s each. */
static double weight_left(const ag_transition_def *transition, double played, double cycle) {
    const bool is_sure = transition->terms.first == AG_HOLDS && ag_waits(transition) && !transition->every_loop;
    const double leaves_at = ag_max(transition->exit_time, transition->after[1] / cycle);
    if (!is_sure || leaves_at > played) return 1;
    const double fade = transition->relative ? transition->duration : transition->duration / cycle;
    return transition->inertial || fade == 0 ? 0 : ag_max(1 - (played - leaves_at) / fade, 0);
}

/* The most weight that the clip can have as it wraps round. A node that is sure to be left by then hides its seam. */
static double weight_at_seam(ag_motion_checker *checker, ag_played_clip clip) {
    const ag_graph *graph = checker->graph;
    const ag_span outgoing = checker->nodes[clip.choice->node].outgoing;
    const double cycle = ag_cycle_seconds(checker, clip);
    if (ag_is_driven(clip.choice)) return 1;
    if (cycle == 0) return 0;
    const double played = 1 - ag_phase_at_position(checker, clip, 0);
    double weight = 1;
    for (uint32_t i = outgoing.first; i < outgoing.first + outgoing.count; i++, checker->steps++)
        weight = ag_min(weight, weight_left(&ag_graph_transitions(graph)[ag_graph_indices(graph)[i]], played, cycle));
    return weight;
}

static void measure_ends(const seam_search *search, ag_played_clip clip) {
    ag_motion_checker *checker = search->checker;
    const double duration = ag_graph_clips(checker->graph)[clip.motion->sample.clip].duration;
    const double frame = ag_min(CLOSING_FRAME_SECONDS / duration, CLOSING_FRAME_SHARE);
    ag_place_joints(checker, clip, 0, search->start);
    ag_place_joints(checker, clip, frame, search->beside);
    for (uint32_t i = 0; i < checker->body.count; i++)
        search->frame_steps[i] = ag_distance(search->start[i], search->beside[i]);
    ag_place_joints(checker, clip, 1, search->end);
    ag_place_joints(checker, clip, 1 - frame, search->beside);
    for (uint32_t i = 0; i < checker->body.count; i++)
        search->frame_steps[i] = ag_max(search->frame_steps[i], ag_distance(search->end[i], search->beside[i]));
}

/* The joint that jumps furthest, once `travel` is taken off the end. */
static seam find_seam(const seam_search *search, ag_vector travel, double weight) {
    const ag_body *body = &search->checker->body;
    seam worst = {0};
    for (uint32_t i = 0; i < body->count; i++) {
        const double distance = ag_distance(ag_minus(search->end[i], travel), search->start[i]);
        const bool is_seen = (distance - search->frame_steps[i]) * weight > VISIBLE_SEAM * body->size;
        if (is_seen && distance > worst.distance) worst = (seam){i, distance};
    }
    return worst;
}

static void report_seam(const seam_search *search, ag_played_clip clip, seam found, bool only_travels) {
    ag_motion_checker *checker = search->checker;
    const uint32_t place = ag_graph_clips(checker->graph)[clip.motion->sample.clip].metadata.place;
    const uint32_t played_at = ag_detail_of(checker, clip.motion)->metadata.place;
    ag_text text = {checker->memory, {0}};
    ag_write_distance(checker, found.distance, &text);
    ag_text_printf(&text, " each time round: give the clip 'loop: false', or %s",
                   only_travels ? "let 'root' take its travel out of the pose" : "make it end in its first pose");
    ag_diagnose(checker->reporter, AG_CODE_LOOP_SEAM, place,
                "'%s' loops, but does not end as it starts, so '%s' jumps %s", ag_name_of_clip(checker, clip),
                ag_name_of_joint(checker, checker->body.joints[found.joint]), ag_text_string(&text));
    if (played_at != place) ag_relate(checker->reporter, played_at, "this plays it past its end");
    ag_attach_ids(checker->reporter, clip.choice->node, AG_NONE);
    ag_text_free(&text);
}

static void check_seam(const seam_search *search, ag_played_clip clip) {
    ag_motion_checker *checker = search->checker;
    const ag_sample *sample = &clip.motion->sample;
    if (search->is_reported[sample->clip] || !ag_sample_loops(checker->graph, sample)) return;
    const double weight = weight_at_seam(checker, clip);
    if (weight == 0 || ag_graph_clips(checker->graph)[sample->clip].duration == 0) return;
    measure_ends(search, clip);
    const seam found = find_seam(search, (ag_vector){0}, weight);
    if (found.distance == 0) return;
    const bool only_travels = find_seam(search, ag_travel_in_pose(checker, clip), weight).distance == 0;
    if (only_travels && checker->rig->root.joint == AG_NONE) return;
    checker->steps += checker->reporter->allowances.count;
    if (ag_is_allowed(checker->reporter, AG_CODE_LOOP_SEAM, ag_detail_of(checker, clip.motion)->metadata.place)) return;
    search->is_reported[sample->clip] = true;
    report_seam(search, clip, found, only_travels);
}

uint32_t ag_check_loop_seams(ag_motion_checker *checker) {
    const ag_graph *graph = checker->graph;
    const uint32_t count = checker->body.count;
    seam_search search = {.checker = checker};
    search.start = AG_TAKE(checker->memory, &checker->arena, ag_vector, count);
    search.end = AG_TAKE(checker->memory, &checker->arena, ag_vector, count);
    search.beside = AG_TAKE(checker->memory, &checker->arena, ag_vector, count);
    search.frame_steps = AG_TAKE(checker->memory, &checker->arena, double, count);
    search.is_reported = AG_TAKE(checker->memory, &checker->arena, bool, graph->clips.count);
    for (uint32_t id = 0; id < graph->choices.count; id++) {
        const ag_choice_def *choice = &ag_graph_choices(graph)[id];
        for (uint32_t i = 0; i < choice->motions.count; i++) {
            if (ag_must_stop(checker)) return checker->nodes[choice->node].metadata.place;
            const ag_played_clip clip = ag_clip_of_choice(checker, choice, i);
            if (clip.motion) check_seam(&search, clip);
        }
    }
    return AG_NOWHERE;
}
