/* States that every version of the format has saved still restore whole, and play on as an instance does that was never
 * saved. ANIMGRAPH_STORE_STATES=1 writes the files that the present version lacks. The play must stay as it is, so it
 * uses none of the tests' random numbers. */
#include "state/format.h"
#include "support/compare.h"

#include <animgraph/debug.h>
#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A file holds the states after the input of every SPACING-th update, each after two bytes with its size. */
enum { STATES = 12, SPACING = 7, UPDATES_AFTER = 20 };
#define DT 0.0703125F

typedef struct stored_graph {
    const char *name, *played;
    const char *slot; /* or NULL. A graph that has one is also given seeds and variants */
    int first_version;
} stored_graph;

static const stored_graph graphs[] = {
    {"knight", "strafe", NULL, 1}, {"slime", "spin", NULL, 1}, {"ranger", "slash", "scripted", 3}};

static uint32_t chance(const char *name, uint32_t update) {
    uint32_t hash = update;
    for (; *name; name++) hash = (hash ^ hash >> 13 ^ (unsigned char)*name) * 2654435761U;
    return hash >> 12;
}

static void give_gameplay_input(const stored_graph *stored, ag_instance *instance, uint32_t update) {
    const ag_graph *graph = ag_instance_graph(instance);
    const ag_play_options timed = {.fade = 0.25F, .offset = 0.25F, .speed = update % 2 ? 1.5F : -2};
    const ag_variant variant = update / 5 % (ag_variant_count(graph) + 1);
    if (update == 10) ag_set_seed(instance, 20240229);
    if (update % 5 == 0) ag_set_variant(instance, variant ? variant - 1 : AG_NO_VARIANT, 0.5F);
    if (update % (3 * SPACING) == 0)
        ag_play_clip(instance, ag_find_node(graph, AG_BASE_LAYER, stored->slot), ag_find_clip(graph, "idle"), &timed);
}

static void give_input(const stored_graph *stored, ag_instance *instance, uint32_t update) {
    const ag_graph *graph = ag_instance_graph(instance);
    ag_variable_info info;
    for (ag_variable id = 0; ag_describe_variable(graph, id, &info) == AG_OK; id++) {
        const uint32_t roll = chance(info.name, update), value = roll / 8 % 40;
        if (roll % 8) continue;
        if (info.type == AG_TYPE_FLOAT) ag_set_float(instance, id, (float)value * 0.09375F - 1.78125F);
        if (info.type == AG_TYPE_INT) ag_set_int(instance, id, (int32_t)(value % 4) - 1);
        if (info.type == AG_TYPE_BOOL) ag_set_bool(instance, id, value % 2);
        if (info.type == AG_TYPE_TRIGGER) ag_fire(instance, id);
    }
    if (update % (4 * SPACING) == 0)
        ag_play(instance, ag_find_node(graph, AG_BASE_LAYER, stored->played), &(ag_play_options){.fade = 0.3F});
    if (stored->slot) give_gameplay_input(stored, instance, update);
}

/* Returns a new instance as it is after the input of the update `last`. */
static ag_instance *played_until(const stored_graph *stored, const ag_graph *graph, ag_output *output, uint32_t last) {
    ag_instance *instance = ag_instance_create(graph);
    for (uint32_t update = 1; update <= last; update++) {
        cr_assert_eq(ag_update(instance, DT, output), AG_OK);
        give_input(stored, instance, update);
    }
    return instance;
}

static void store(const stored_graph *stored, const ag_graph *graph, ag_output *output, const char *path) {
    FILE *file = fopen(path, "wbx");
    if (!file) return;
    for (uint32_t i = 1; i <= STATES; i++) {
        ag_instance *instance = played_until(stored, graph, output, i * SPACING);
        buffer state = saved_state(instance);
        fputc((int)(state.size & 255), file);
        fputc((int)(state.size >> 8), file);
        fwrite(state.bytes, 1, state.size, file);
        buffer_free(&state);
        ag_instance_destroy(instance);
    }
    cr_assert_eq(fclose(file), 0);
}

/* A later release may round differently. */
static bool is_near(float a, float b) { return fabsf(a - b) < 1e-4F; }

static float opacity_of(const ag_instance *instance, const ag_sample *sample) {
    ag_sprite sprite;
    return ag_sample_sprite(instance, sample, &sprite) == AG_OK ? sprite.opacity : -1;
}

/* Returns what differs between the two results in the output, or NULL. */
static const char *difference_of(ag_instance *const pair[2], const ag_output *output) {
    size_t samples[2], events[2];
    const ag_sample *a = ag_samples(output, 0, samples), *b = ag_samples(output, 1, samples + 1);
    const ag_event *c = ag_events(output, 0, events), *d = ag_events(output, 1, events + 1);
    if (samples[0] != samples[1]) return "the number of samples";
    if (events[0] != events[1]) return "the number of events";
    for (; samples[0]--; a++, b++) {
        if (a->clip != b->clip || a->node != b->node || a->playback != b->playback) return "a sample's ids";
        if (!is_near(a->time, b->time)) return "a sample's time";
        if (!is_near(a->weight, b->weight)) return "a sample's weight";
        if (!is_near(a->layer_weight, b->layer_weight)) return "a layer's weight";
        if (!is_near(opacity_of(pair[0], a), opacity_of(pair[1], b))) return "an opacity";
    }
    for (; events[0]--; c++, d++) {
        if (c->kind != d->kind || c->node != d->node || c->name_id != d->name_id) return "an event's kind or ids";
        if (!is_near(c->time, d->time)) return "an event's time";
    }
    return NULL;
}

static void restore_whole(ag_instance *instance, const char *state, size_t size, const char *path) {
    ag_report *report;
    const ag_status status = ag_instance_restore(instance, state, size, &report);
    cr_assert_eq(status, AG_OK, "%s: %s", path, ag_report_text(report));
    cr_assert_not(*ag_report_text(report), "%s: %s", path, ag_report_text(report));
    ag_report_destroy(report);
}

static void check_file(const stored_graph *stored, const ag_graph *graph, ag_output *output, const char *path) {
    buffer file = buffer_from_file(path);
    const char *at = file.bytes;
    for (uint32_t saved = SPACING; saved <= STATES * SPACING; saved += SPACING) {
        const size_t size = (unsigned char)at[0] | (size_t)(unsigned char)at[1] << 8;
        ag_instance *pair[] = {played_until(stored, graph, output, saved), ag_instance_create(graph)};
        restore_whole(pair[1], at + 2, size, path);
        at += 2 + size;
        for (uint32_t update = saved + 1; update <= saved + UPDATES_AFTER; update++) {
            cr_assert_eq(ag_update_many(pair, 2, DT, output), AG_OK);
            const char *difference = difference_of(pair, output);
            cr_assert_null(difference, "%s: the state of update %u differs in %s in update %u", path, saved, difference,
                           update);
            for (size_t i = 0; i < 2; i++) give_input(stored, pair[i], update);
        }
        for (size_t i = 0; i < 2; i++) ag_instance_destroy(pair[i]);
    }
    buffer_free(&file);
}

Test(states, of_every_version_play_on) {
    for (const stored_graph *stored = graphs; stored < graphs + sizeof graphs / sizeof *graphs; stored++) {
        char path[80];
        snprintf(path, sizeof path, "tests/compat/stored/%s.json", stored->name);
        ag_graph *graph = ag_graph_load_file(path, NULL, NULL);
        cr_assert_not_null(graph, "%s does not load", path);
        ag_output *output = ag_output_create(graph, 2);
        for (int version = stored->first_version; version <= AG_STATE_VERSION; version++) {
            snprintf(path, sizeof path, "tests/compat/stored/%s.%d.states", stored->name, version);
            if (version == AG_STATE_VERSION && getenv("ANIMGRAPH_STORE_STATES")) store(stored, graph, output, path);
            cr_assert(!access(path, R_OK), "there is no %s: ANIMGRAPH_STORE_STATES=1 writes it", path);
            check_file(stored, graph, output, path);
        }
        ag_output_destroy(output);
        ag_graph_destroy(graph);
    }
}
