/* What holds after every update, whatever the graph and the input. */
#include "support/compare.h"
#include "support/random_play.h"
#include "support/trial_assert.h"

#include <math.h>
#include <string.h>

typedef struct frame {
    trial *running;
    const ag_instance *before, *after;
    const ag_output *previous, *output;
    ag_output *spare;
    float dt;
    bool changed_variant; /* which moves a loop that becomes a one-shot */
} frame;

/* Returns how many things it checked. */
typedef size_t (*invariant)(const frame *now);

static size_t check_trial(trial *running, invariant check) {
    ag_instance *before = trial_instance(running), *after = trial_instance(running);
    ag_output *outputs[3];
    for (size_t i = 0; i < 3; i++) outputs[i] = trial_output(running, 1, (ag_output_options){0});
    REQUIRE(ag_resample(after, outputs[1]) == AG_OK);
    size_t checked = 0;
    for (unsigned i = 0; i < 80; i++) {
        const ag_variant variant = ag_get_variant(after);
        give_random_input(&running->random, after);
        const float dt = random_dt(&running->random);
        REQUIRE(ag_instance_copy(before, after) == AG_OK);
        REQUIRE(ag_update(after, dt, outputs[i % 2]) == AG_OK);
        checked += check(&(frame){running, before, after, outputs[1 - i % 2], outputs[i % 2], outputs[2], dt,
                                  variant != ag_get_variant(after)});
    }
    for (size_t i = 0; i < 3; i++) ag_output_destroy(outputs[i]);
    ag_instance_destroy(before);
    ag_instance_destroy(after);
    return checked;
}

static void check_always(invariant check, unsigned features) {
    size_t checked = 0;
    for (unsigned seed = first_seed(), end = end_seed(400); seed < end; seed++) {
        trial running = trial_start(seed, features);
        checked += check_trial(&running, check);
        trial_end(&running);
    }
    cr_assert_gt(checked, 5000);
}

static ag_clip_info clip_of(const frame *now, ag_clip clip) {
    ag_clip_info info;
    REQUIRE(ag_describe_clip(now->running->graph, clip, &info) == AG_OK);
    return info;
}

static ag_node_info node_of(const frame *now, ag_node node) {
    ag_node_info info;
    REQUIRE(ag_describe_node(now->running->graph, node, &info) == AG_OK);
    return info;
}

static size_t samples_are_in_range(const frame *now) {
    size_t count = 0;
    const ag_sample *samples = ag_samples(now->output, 0, &count);
    for (size_t i = 0; i < count; i++) {
        const ag_sample *it = &samples[i];
        ag_layer_state layer;
        REQUIRE(ag_get_layer(now->after, it->layer, &layer) == AG_OK);
        assert_trial(now->running, it->weight > 0, "a weight of %g", (double)it->weight);
        assert_trial(now->running, it->time >= 0, "a time before the clip");
        assert_trial(now->running, it->time <= clip_of(now, it->clip).duration, "a time past the clip");
        /* Even an update of no time takes in what lies up to 10 µs ahead. In a blend with much shorter clips, a clip
         * plays faster by up to the inverse of its weight. */
        const float share = node_of(now, it->node).motion_count > 1 ? it->weight : 1;
        const bool may_move = now->dt > 0 || node_of(now, it->node).position_variable != AG_NONE;
        assert_trial(now->running, isfinite(it->delta), "a delta of %g in %g s", (double)it->delta, (double)now->dt);
        assert_trial(now->running, may_move || fabsf(it->delta) * share < 2e-4F, "a delta of %g in %g s",
                     (double)it->delta, (double)now->dt);
        assert_trial(now->running, it->layer_weight == layer.weight, "the layer's weight");
        assert_trial(now->running, layer.weight >= 0, "a layer's weight below 0");
        assert_trial(now->running, layer.weight <= 1, "a layer's weight above 1");
        assert_trial(now->running, node_of(now, it->node).layer == it->layer, "a node of another layer");
        assert_trial(now->running, !i || it->layer >= samples[i - 1].layer, "layers out of order");
    }
    return count;
}

Test(invariants, samples_are_in_range) { check_always(samples_are_in_range, WITH_EVERYTHING); }

static double total_weight(const frame *now, ag_layer layer) {
    size_t count = 0;
    double total = 0;
    for (const ag_sample *it = ag_samples(now->output, 0, &count); count--; it++)
        if (it->layer == layer) total += (double)it->weight;
    return total;
}

static size_t weights_sum_to_at_most_one(const frame *now) {
    const uint32_t layers = ag_layer_count(now->running->graph);
    for (ag_layer layer = 0; layer < layers; layer++)
        assert_trial(now->running, total_weight(now, layer) < 1 + 1e-5, "a sum of %.9g", total_weight(now, layer));
    return layers;
}

Test(invariants, weights_sum_to_at_most_one) { check_always(weights_sum_to_at_most_one, WITH_EVERYTHING); }

static size_t weights_sum_to_one(const frame *now) {
    ag_playback_state playback;
    for (uint32_t i = 0; ag_get_playback(now->after, AG_BASE_LAYER, i, &playback) == AG_OK; i++)
        if (!node_of(now, playback.node).motion_count) return 0; /* such as the exit of a layer that was stopped */
    const double total = total_weight(now, AG_BASE_LAYER);
    assert_trial(now->running, fabs(total - 1) < 1e-5, "a sum of %.9g", total);
    return 1;
}

Test(invariants, weights_sum_to_one_if_every_node_plays_a_clip) {
    check_always(weights_sum_to_one, WITH_EVERYTHING & ~(WITH_TREES | WITH_POSES | WITH_EXIT));
}

static bool plays_clip_once(const frame *now, const ag_sample *sample) {
    const ag_variant variant = sample->variant_number ? sample->variant_number - 1U : AG_NO_VARIANT;
    unsigned uses = 0;
    ag_motion_info motion;
    for (uint32_t i = 0; ag_describe_motion(now->running->graph, sample->node, i, &motion) == AG_OK; i++)
        uses += ag_variant_clip(now->running->graph, variant, motion.clip) == sample->clip;
    return uses <= 1;
}

static const ag_sample *earlier_sample(const frame *now, const ag_sample *sample) {
    size_t count = 0;
    for (const ag_sample *it = ag_samples(now->previous, 0, &count); count--; it++)
        if (it->playback == sample->playback && it->node == sample->node && it->clip == sample->clip &&
            it->variant_number == sample->variant_number)
            return plays_clip_once(now, sample) ? it : NULL;
    return NULL;
}

static size_t deltas_add_up(const frame *now) {
    size_t count = 0, checked = 0;
    for (const ag_sample *it = ag_samples(now->output, 0, &count); count--; it++) {
        const ag_sample *earlier = earlier_sample(now, it);
        if (!earlier || now->changed_variant) continue;
        const ag_clip_info clip = clip_of(now, it->clip);
        double error = (double)earlier->time + (double)it->delta - (double)it->time;
        if (clip.loop && clip.duration > 0) error = remainder(error, (double)clip.duration);
        assert_trial(now->running, fabs(error) < 1e-4 * fmax(1, fabs((double)it->delta)), "%s: %.9g + %.9g is not %.9g",
                     clip.name, (double)earlier->time, (double)it->delta, (double)it->time);
        checked++;
    }
    return checked;
}

Test(invariants, deltas_add_up) { check_always(deltas_add_up, WITH_EVERYTHING); }

static size_t events_are_in_order(const frame *now) {
    size_t count = 0;
    const ag_event *events = ag_events(now->output, 0, &count);
    const ag_graph *graph = now->running->graph;
    for (size_t i = 0; i < count; i++) {
        const ag_event *it = &events[i];
        const bool of_clip = it->kind == AG_EVENT_CLIP || it->kind == AG_EVENT_OPEN || it->kind == AG_EVENT_CLOSE;
        const char *name = of_clip ? ag_event_name_text(graph, it->name_id) : ag_node_path(graph, it->node);
        assert_trial(now->running, it->time >= (i ? events[i - 1].time : 0), "%s at %.9g of %.9g", it->name,
                     (double)it->time, (double)now->dt);
        assert_trial(now->running, it->time <= now->dt, "%s at %.9g of %.9g", it->name, (double)it->time,
                     (double)now->dt);
        assert_trial(now->running, name, "the name %s", it->name);
        assert_trial(now->running, !strcmp(name, it->name), "the name %s", it->name);
        assert_trial(now->running, of_clip == (it->clip != AG_NONE), "an event's clip");
        assert_trial(now->running, of_clip == (it->name_id != AG_NONE), "an event's name id");
        assert_trial(now->running, node_of(now, it->node).layer == it->layer, "a node of another layer");
    }
    return count;
}

Test(invariants, events_are_in_order) { check_always(events_are_in_order, WITH_EVERYTHING); }

static size_t events_lead_to_the_current_node(const frame *now) {
    if (ag_overflow(now->output, 0)) return 0;
    size_t count = 0, moves = 0;
    ag_node current = ag_current_node(now->before, AG_BASE_LAYER);
    for (const ag_event *it = ag_events(now->output, 0, &count); count--; it++) {
        if (it->layer != AG_BASE_LAYER) continue;
        if (it->kind == AG_EVENT_LEAVE) assert_trial(now->running, it->node == current, "left %s", it->name);
        if (it->kind == AG_EVENT_ENTER) current = it->node, moves++;
    }
    assert_trial(now->running, current == ag_current_node(now->after, AG_BASE_LAYER), "a node was entered unreported");
    return moves;
}

Test(invariants, events_lead_to_the_current_node) { check_always(events_lead_to_the_current_node, WITH_EVERYTHING); }

static size_t resampling_repeats_the_update(const frame *now) {
    REQUIRE(ag_resample(now->after, now->spare) == AG_OK);
    size_t count = 0, again_count = 0;
    const ag_sample *samples = ag_samples(now->output, 0, &count), *again = ag_samples(now->spare, 0, &again_count);
    assert_trial(now->running, count == again_count, "%zu samples, then %zu", count, again_count);
    for (size_t i = 0; i < count; i++) {
        assert_trial(now->running, same_bits(samples[i].time, again[i].time), "the time of sample %zu", i);
        assert_trial(now->running, same_bits(samples[i].weight, again[i].weight), "the weight of sample %zu", i);
        assert_trial(now->running, samples[i].playback == again[i].playback, "the playback of sample %zu", i);
        assert_trial(now->running, samples[i].clip == again[i].clip, "the clip of sample %zu", i);
        assert_trial(now->running, again[i].delta == 0, "the delta of sample %zu", i);
    }
    return count;
}

Test(invariants, resampling_repeats_the_update) { check_always(resampling_repeats_the_update, WITH_EVERYTHING); }
