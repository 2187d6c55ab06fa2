/* Records consecutive updates, and compares two such records. */
#include "property/timeline.h"

#include <animgraph/sprite.h>
#include <math.h>

/* An instant may move by 10 µs, which the shortest fade and the fastest clip magnify. */
static const double instant_tolerance = 2e-5, time_tolerance = 3e-4, weight_tolerance = 5e-4, opacity_tolerance = 5e-3;

timeline *timeline_create(const trial *running) {
    timeline *line = calloc(1, sizeof *line);
    REQUIRE(line);
    line->instance = trial_instance(running);
    line->output = trial_output(running, 1, (ag_output_options){.max_events = MAX_EVENTS, .max_trace = MAX_STEPS});
    return line;
}

void timeline_destroy(timeline *destroyed) {
    ag_instance_destroy(destroyed->instance);
    ag_output_destroy(destroyed->output);
    free(destroyed);
}

void timeline_restart(timeline *line, const ag_instance *from) {
    REQUIRE(ag_instance_copy(line->instance, from) == AG_OK);
    line->elapsed = 0;
    line->overflowed = false;
    line->event_count = line->step_count = 0;
}

void timeline_advance(timeline *line, float dt) {
    REQUIRE(ag_update(line->instance, dt, line->output) == AG_OK);
    size_t count = 0;
    for (const ag_event *event = ag_events(line->output, 0, &count); count--; event++) {
        REQUIRE(line->event_count < COUNT(line->events));
        line->events[line->event_count] = *event;
        line->events[line->event_count++].time += line->elapsed;
    }
    for (const ag_step *step = ag_trace(line->output, 0, &count); count--; step++) {
        REQUIRE(line->step_count < COUNT(line->steps));
        line->steps[line->step_count] = *step;
        line->steps[line->step_count++].time += line->elapsed;
    }
    line->overflowed |= ag_overflow(line->output, 0) != 0;
    line->elapsed += dt;
}

void timeline_print(const timeline *line, const char *title) {
    static const char *const kinds[] = {"clip", "finish", "leave", "enter", "open", "close"};
    const ag_graph *graph = ag_instance_graph(line->instance);
    fprintf(stderr, "%s:\n", title);
    for (const ag_event *it = line->events; it < line->events + line->event_count; it++)
        fprintf(stderr, "  %.9f %s: %s %s\n", (double)it->time, ag_layer_name(graph, it->layer), kinds[it->kind],
                it->name);
    size_t count = 0;
    for (const ag_sample *it = ag_samples(line->output, 0, &count); count--; it++)
        fprintf(stderr, "  %s: %s plays %s at %.7f, weighing %.7f\n", ag_layer_name(graph, it->layer),
                ag_node_path(graph, it->node), ag_clip_name(graph, it->clip), (double)it->time, (double)it->weight);
}

static double distance(float a, float b) { return fabs((double)a - (double)b); }

static const ag_event *next_event(const timeline *line, ag_layer layer, size_t *at) {
    while (*at < line->event_count && line->events[*at].layer != layer) ++*at;
    return *at < line->event_count ? &line->events[(*at)++] : NULL;
}

static const char *events_difference(const timeline *a, const timeline *b, ag_layer layer) {
    for (size_t at_a = 0, at_b = 0;;) {
        const ag_event *one = next_event(a, layer, &at_a), *other = next_event(b, layer, &at_b);
        if (!one || !other) return one == other ? NULL : "the number of events";
        if (one->kind != other->kind || one->node != other->node) return "an event's kind or node";
        if (one->name_id != other->name_id || one->clip != other->clip || one->value != other->value)
            return "a clip event";
        if (distance(one->time, other->time) > instant_tolerance) return "an event's time";
        if (distance(one->weight, other->weight) > weight_tolerance) return "an event's weight";
    }
}

/* `line` is the one update that gave `a`, so its `delta` tells how fast the clip plays. */
static bool same_clip_time(const timeline *line, const ag_sample *a, const ag_sample *b) {
    ag_clip_info clip;
    REQUIRE(ag_describe_clip(ag_instance_graph(line->instance), a->clip, &clip) == AG_OK);
    const double apart = distance(a->time, b->time);
    const double speed = line->elapsed > 0 ? fabs((double)a->delta) / (double)line->elapsed : 0;
    const double tolerance = fmax(time_tolerance, speed * instant_tolerance);
    return apart <= tolerance || (clip.loop && (double)clip.duration - apart <= tolerance);
}

static float opacity_of(const timeline *line, const ag_sample *sample) {
    ag_sprite sprite;
    return ag_sample_sprite(line->instance, sample, &sprite) == AG_OK ? sprite.opacity : 1;
}

static bool match(const timeline *line_a, const ag_sample *a, const timeline *line_b, const ag_sample *b) {
    return a->node == b->node && a->clip == b->clip && distance(a->weight, b->weight) <= weight_tolerance &&
           same_clip_time(line_a, a, b) && distance(opacity_of(line_a, a), opacity_of(line_b, b)) <= opacity_tolerance;
}

/* A sample of next to no weight may be on one side only, as when a fade starts at the very end. */
static const char *samples_difference(const timeline *a, const timeline *b) {
    size_t count_a = 0, count_b = 0;
    const ag_sample *of_a = ag_samples(a->output, 0, &count_a), *of_b = ag_samples(b->output, 0, &count_b);
    for (size_t i = 0, j = 0; i < count_a || j < count_b;) {
        const double weight_a = i < count_a ? (double)of_a[i].weight : 2;
        const double weight_b = j < count_b ? (double)of_b[j].weight : 2;
        if (i < count_a && j < count_b && match(a, &of_a[i], b, &of_b[j]))
            i++, j++;
        else if (fmin(weight_a, weight_b) > weight_tolerance)
            return "a sample";
        else if (weight_a < weight_b)
            i++;
        else
            j++;
    }
    return NULL;
}

static const char *layer_difference(const timeline *a, const timeline *b, ag_layer layer) {
    ag_layer_state one, other;
    REQUIRE(ag_get_layer(a->instance, layer, &one) == AG_OK);
    REQUIRE(ag_get_layer(b->instance, layer, &other) == AG_OK);
    if (one.node != other.node || one.finished != other.finished) return "the current node";
    if (one.over != other.over) return "whether the node is over";
    return events_difference(a, b, layer);
}

const char *timeline_difference(const timeline *a, const timeline *b) {
    for (ag_layer layer = 0; layer < ag_layer_count(ag_instance_graph(a->instance)); layer++) {
        const char *difference = layer_difference(a, b, layer);
        if (difference) return difference;
    }
    return samples_difference(a, b);
}
