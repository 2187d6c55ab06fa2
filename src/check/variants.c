/* The warnings about a variant's replacements, which need no solver: no-effect if nothing plays the original, and
 * variant-mismatch if the replacement lacks something that a game may count on. */
#include "check/checker.h"

/* What a graph does with a clip when no variant is set. */
enum { PLAYED = 1, MEASURED_FROM = 2 };

typedef struct variant_check {
    const ag_checker *checker;
    uint8_t *uses; /* for each clip */
    /* For each event name, as a plain event and as a window: the last replacement that has it, or that was warned of
     * for lacking it. */
    const ag_replacement_def **seen_in;
} variant_check;

static void find_uses(const variant_check *check) {
    const ag_graph *graph = check->checker->graph;
    for (uint32_t id = 0; id < graph->choices.count; id++) {
        const ag_choice_def *choice = &ag_graph_choices(graph)[id];
        if (choice->original != id || !ag_can_be_current(&check->checker->nodes[choice->node])) continue;
        for (uint32_t i = 0; i < choice->motions.count; i++) {
            const ag_motion_def *motion = &ag_graph_motions(graph)[choice->motions.first + i];
            if (motion->kind == AG_MOTION_CLIP) check->uses[motion->sample.clip] |= PLAYED;
        }
    }
    for (uint32_t layer = 0; layer < graph->layers.count; layer++) {
        const uint32_t reference = ag_graph_layers(graph)[layer].reference_clip;
        if (reference != AG_NO_ID) check->uses[reference] |= MEASURED_FROM;
    }
}

/* The warning stands on the replacement's clip, since that has the key to mend, and can have an `allow`. */
static void report_loss(const ag_checker *checker, uint32_t variant, const ag_replacement_def *replacement,
                        const char *what, const char *cure) {
    const ag_graph *graph = checker->graph;
    ag_diagnose(checker->reporter, AG_CODE_VARIANT_MISMATCH, ag_graph_clips(graph)[replacement->clip].metadata.place,
                "the variant '%s' loses %s of '%s', since '%s' %s", ag_variant_name(graph, variant), what,
                ag_clip_name(graph, replacement->original), ag_clip_name(graph, replacement->clip), cure);
    ag_relate(checker->reporter, replacement->place, "it replaces '%s' here",
              ag_clip_name(graph, replacement->original));
}

/* Returns whether the replacement had no such event so far. */
static bool note_event(const variant_check *check, const ag_replacement_def *replacement, const ag_clip_event *event) {
    const ag_replacement_def **seen_in = &check->seen_in[2 * event->name + event->is_window];
    const bool is_new = *seen_in != replacement;
    *seen_in = replacement;
    return is_new;
}

/* One warning names the first few that are lost. */
static void check_events(const variant_check *check, uint32_t variant, const ag_replacement_def *replacement) {
    enum { MAX_NAMED_EVENTS = 4 };
    const ag_graph *graph = check->checker->graph;
    const ag_clip_event *events = ag_graph_clip_events(graph);
    const ag_span originals = ag_graph_clips(graph)[replacement->original].events;
    for (uint32_t i = 0; i < replacement->events.count; i++)
        note_event(check, replacement, &events[replacement->events.first + i]);
    ag_text lost = {check->checker->memory, {0}};
    uint32_t count = 0;
    for (uint32_t i = 0; i < originals.count; i++) {
        const ag_clip_event *event = &events[originals.first + i];
        if (note_event(check, replacement, event) && count++ < MAX_NAMED_EVENTS)
            ag_text_printf(&lost, "%sthe %s '%s'", count > 1 ? " and " : "", event->is_window ? "window" : "event",
                           ag_event_name_text(graph, event->name));
    }
    if (count > MAX_NAMED_EVENTS) ag_text_printf(&lost, " and %u more", (unsigned)(count - MAX_NAMED_EVENTS));
    if (count)
        report_loss(check->checker, variant, replacement, ag_text_string(&lost),
                    "has 'events' of its own: add what is missing, or leave 'events' out to take over all");
    ag_text_free(&lost);
}

static void check_replacement(const variant_check *check, uint32_t variant, const ag_replacement_def *replacement) {
    const ag_checker *checker = check->checker;
    const ag_clip_def *clips = ag_graph_clips(checker->graph);
    if (!check->uses[replacement->original])
        ag_diagnose(checker->reporter, AG_CODE_NO_EFFECT, replacement->place,
                    "this replacement has no effect: without a variant, no motion plays '%s'",
                    ag_clip_name(checker->graph, replacement->original));
    if (!(check->uses[replacement->original] & PLAYED)) return;
    if (clips[replacement->original].flipbook.frames && !clips[replacement->clip].flipbook.frames)
        report_loss(checker, variant, replacement, "the sprites", "has no 'frames'");
    check_events(check, variant, replacement);
}

void ag_check_variants(ag_checker *checker) {
    const ag_graph *graph = checker->graph;
    if (!graph->replacements.count) return;
    variant_check check = {.checker = checker};
    check.uses = AG_TAKE(checker->memory, &checker->arena, uint8_t, graph->clips.count);
    check.seen_in = AG_TAKE(checker->memory, &checker->arena, const ag_replacement_def *, 2 * graph->event_names.count);
    if (checker->memory->failed) return;
    find_uses(&check);
    for (uint32_t variant = 0; variant < graph->variants.count; variant++) {
        const ag_span replacements = ag_graph_variants(graph)[variant].replacements;
        for (uint32_t i = 0; i < replacements.count; i++)
            check_replacement(&check, variant, &ag_graph_replacements(graph)[replacements.first + i]);
    }
}
