/* The body of a packed state: every field of the records in turn, each coded against the same field of the baseline.
 * Without a baseline, it is coded against the value that it usually has. This one description writes, reads and hashes
 * them: see coder.h. */
#include "base/maths.h"
#include "state/packed.h"
#include "state/records.h"

typedef struct body_job {
    ag_coder *coder;
    const ag_graph *graph;
    const ag_instance *source; /* NULL when reading */
    const ag_instance *baseline;
    ag_instance *target; /* gets each record once it is read, after which the baseline's is no longer needed */
    ag_instance_record whole;
} body_job;

static void require(const body_job *job, bool is_valid) { job->coder->failed |= !is_valid; }

/* A number of seconds that was chosen, and not counted. */
static double code_duration(ag_coder *coder, double seconds, double before) {
    return ag_code_double(coder, seconds, (ag_forecast){.before = before, .per_second = 1});
}

/* ---- The instance as a whole ---- */

static void code_variant_fade(const body_job *job, ag_variant_fade *fade, const ag_variant_fade *before) {
    ag_coder *coder = job->coder;
    fade->count = (uint8_t)ag_code_index(coder, fade->count, before->count, AG_MAX_FADING_VARIANTS);
    if (!fade->count) return;
    fade->duration = code_duration(coder, fade->duration, before->duration);
    fade->elapsed = ag_code_clock(coder, fade->elapsed, before->elapsed, 1);
    for (uint32_t i = 0; i < fade->count; i++) {
        const bool was_there = i < before->count;
        fade->weights[i] = ag_code_float(coder, fade->weights[i], was_there ? before->weights[i] : 1);
        fade->variant_numbers[i] = (uint16_t)ag_code_index(
            coder, fade->variant_numbers[i], was_there ? before->variant_numbers[i] : 0, job->graph->variants.count);
    }
}

static void code_instance(body_job *job) {
    ag_coder *coder = job->coder;
    const uint32_t variants = job->graph->variants.count;
    const ag_instance_record before = job->baseline ? ag_record_instance(job->baseline) : (ag_instance_record){0};
    ag_instance_record *it = &job->whole;
    if (job->source) *it = ag_record_instance(job->source);
    it->next_playback = ag_code_counter(coder, it->next_playback, before.next_playback);
    it->seed = ag_code_index(coder, it->seed, before.seed, UINT32_MAX);
    it->variant_number = ag_code_index(coder, it->variant_number, before.variant_number, variants);
    if (variants) code_variant_fade(job, &it->fade, &before.fade);
    if (!job->source) require(job, ag_is_sound_variant_fade(&it->fade) && ag_instance_fits(job->graph, it));
    if (job->target) ag_put_instance(job->target, it);
}

/* ---- Variables ---- */

static ag_variable_record variable_before(const body_job *job, ag_variable id) {
    if (job->baseline) return ag_record_variable(job->baseline, id);
    const ag_variable_def *variable = ag_variable_at(job->graph, id);
    const ag_cell first = ag_graph_first_values(job->graph)[variable->cell];
    return (ag_variable_record){first, first, variable->lifetime};
}

/* A damped float has often arrived at its target. Any other float is always there. */
static void code_float(ag_coder *coder, bool is_damped, ag_variable_record *it, const ag_variable_record *before) {
    it->target.number = ag_code_float(coder, it->target.number, before->target.number);
    if (is_damped && ag_code_bits(coder, it->value.bits != it->target.bits, 1))
        it->value.number = ag_code_float(coder, it->value.number, before->value.number);
    else
        it->value = it->target;
}

static void code_variable(const body_job *job, ag_variable id) {
    ag_coder *coder = job->coder;
    const ag_variable_def *variable = ag_variable_at(job->graph, id);
    const ag_variable_record before = variable_before(job, id);
    ag_variable_record it = job->source ? ag_record_variable(job->source, id) : (ag_variable_record){0};
    if (variable->type == AG_TYPE_FLOAT)
        code_float(coder, variable->set_cell != variable->cell, &it, &before);
    else if (variable->type == AG_TYPE_INT)
        it.value.bits = ag_code_counter(coder, it.value.bits, before.value.bits);
    else
        it.value.bits = ag_code_index(coder, it.value.bits, before.value.bits, 1);
    if (variable->type == AG_TYPE_TRIGGER && it.value.bits && variable->lifetime > 0) {
        const bool has_waited_on = before.value.bits && it.left <= before.left;
        it.left =
            ag_code_clock(coder, it.left, ag_code_bits(coder, has_waited_on, 1) ? before.left : variable->lifetime, -1);
    }
    if (!job->source) require(job, ag_is_sound_variable(variable->type, &it) && ag_variable_fits(variable, &it));
    if (job->target) ag_put_variable(job->target, id, &it);
}

/* The option that each node with `repeat: false` drew last. Only a graph with counters has such nodes. */
static void code_last_options(const body_job *job) {
    for (uint32_t id = 0; job->graph->counters_offset && id < job->graph->nodes.count; id++) {
        const ag_node_def *node = &ag_graph_nodes(job->graph)[id];
        const uint32_t cell = node->last_option_cell;
        if (cell == AG_NO_ID) continue;
        const uint32_t last = ag_code_index(job->coder, job->source ? job->source->cells[cell].bits : 0,
                                            job->baseline ? job->baseline->cells[cell].bits : 0, node->choices.count);
        if (job->target) job->target->cells[cell].bits = last;
    }
}

/* ---- Playbacks ---- */

static uint32_t count_all(const ag_layer_record *layer) { return layer->count + layer->dropped_count; }

/* Codes the id. Returns the baseline's playback that has it, or else what a playback usually starts as. */
static ag_playback_record code_id(const body_job *job, uint32_t index, uint32_t *id, const ag_layer_record *before) {
    const uint32_t newest = job->whole.next_playback - 1;
    const uint32_t expected = job->baseline && index < count_all(before) ? before->playbacks[index].id : newest;
    if (ag_code_bits(job->coder, *id == expected, 1))
        *id = expected;
    else
        *id = newest - (uint32_t)ag_code_number(job->coder, newest - *id);
    for (uint32_t i = 0; job->baseline && i < before->count; i++)
        if (before->playbacks[i].id == *id) return before->playbacks[i];
    return (ag_playback_record){.weight = index == 0 ? 1.0F : 0.0F, .speed = 1};
}

/* The position has most likely moved by what the playback has played. */
static void code_progress(const body_job *job, ag_playback_record *it, const ag_playback_record *before) {
    const ag_choice_def *choice =
        &ag_graph_choices(job->graph)[ag_choice_in_variant(job->graph, it->choice, job->whole.variant_number)];
    const double rate = fabs(choice->rate * (double)it->speed);
    if (choice->trees.count) /* its rate changes with its weights, so it tells nothing of the time */
        it->played = ag_code_double(job->coder, it->played, (ag_forecast){before->played, before->played, rate});
    else
        it->played = ag_code_clock(job->coder, it->played, before->played, rate);

    const bool is_backward = it->flags & AG_PLAYBACK_BACKWARD;
    const double direction = is_backward ? -1 : 1;
    const double from = is_backward && before->played == 0 ? 1 : before->position;
    const double likely = ag_clamp(from + direction * (it->played - before->played), choice->least, choice->most);
    it->position = ag_code_double(job->coder, it->position, (ag_forecast){before->position, likely, direction * rate});
}

static void code_playback(const body_job *job, ag_playback_record *it, const ag_playback_record *before) {
    ag_coder *coder = job->coder;
    it->choice = ag_code_index(coder, it->choice, before->choice, job->graph->choices.count - 1);
    it->flags = ag_code_index(coder, it->flags, before->flags, AG_RECORDED_FLAGS);
    it->weight = ag_code_float(coder, it->weight, before->weight);
    it->speed = ag_code_float(coder, it->speed, before->speed);
    code_progress(job, it, before);
    if (!job->graph->has_opacity_timers) return;
    it->timer.age = ag_code_clock(coder, it->timer.age, before->timer.age, 1);
    it->timer.away = ag_code_clock(coder, it->timer.away, before->timer.away, 1);
}

/* The list goes into `room`, which the record then points to. */
static void code_windows(const body_job *job, ag_playback_record *it, const ag_playback_record *before,
                         uint32_t room[AG_MAX_WINDOW_NAMES]) {
    const uint32_t count =
        ag_code_index(job->coder, it->window_count, before->window_count, job->graph->most_open_windows);
    for (uint32_t i = 0; i < count; i++)
        room[i] = ag_code_index(job->coder, i < it->window_count ? it->windows[i] : 0,
                                i < before->window_count ? before->windows[i] : 0, job->graph->windows.count - 1);
    it->window_count = count;
    it->windows = room;
}

/* ---- Layers ---- */

static void code_request(const body_job *job, ag_request_record *it, const ag_request_record *before) {
    ag_coder *coder = job->coder;
    it->flags = ag_code_index(coder, it->flags, before->flags, 2 * AG_REQUEST_TIMED - 1);
    if (!it->flags) return;
    it->choice = ag_code_index(coder, it->choice, before->choice, job->graph->choices.count - 1);
    it->fade = ag_code_float(coder, it->fade, before->fade);
    if (!(it->flags & AG_REQUEST_TIMED)) return;
    it->offset = ag_code_float(coder, it->offset, before->offset);
    it->speed = ag_code_float(coder, it->speed, before->speed);
}

static void code_fade(const body_job *job, ag_layer_record *it, const ag_layer_record *before) {
    ag_coder *coder = job->coder;
    const uint32_t last = job->graph->max_playbacks - 1;
    it->duration = code_duration(coder, it->duration, before->duration);
    it->elapsed = ag_code_clock(coder, it->elapsed, it->duration == before->duration ? before->elapsed : 0, 1);
    it->interruptible = ag_code_index(coder, it->interruptible, before->interruptible, AG_INTERRUPTED_BY_NONE);
    it->smooth = ag_code_index(coder, it->smooth, before->smooth, 1);
    it->count = 1 + ag_code_index(coder, it->count - 1, before->count - 1, last);
    it->current = ag_code_index(coder, it->current, it->count - 1, it->count - 1);
    if (job->graph->most_open_windows)
        it->dropped_count = ag_code_index(coder, it->dropped_count, 0, job->graph->max_playbacks - it->count);
}

static void code_layer(const body_job *job, ag_layer id) {
    ag_layer_record it = {.count = 1}, before = {.count = 1};
    uint32_t windows[AG_MAX_PLAYBACKS][AG_MAX_WINDOW_NAMES];
    if (job->source) ag_record_layer(job->source, id, &it);
    if (job->baseline) ag_record_layer(job->baseline, id, &before);
    code_request(job, &it.request, &before.request);
    code_fade(job, &it, &before);
    if (job->graph->counters_offset) {
        it.entries = ag_code_counter(job->coder, it.entries, before.entries);
        it.waited = ag_code_clock(job->coder, it.waited, it.entries == before.entries ? before.waited : 0, 1);
    }
    for (uint32_t i = 0; i < count_all(&it); i++) {
        const ag_playback_record earlier = code_id(job, i, &it.playbacks[i].id, &before);
        if (i < it.count) code_playback(job, &it.playbacks[i], &earlier);
        code_windows(job, &it.playbacks[i], &earlier, windows[i]);
    }
    if (!job->source)
        require(job, ag_is_sound_layer(&it) && ag_layer_fits(job->graph, id, job->whole.variant_number, &it));
    if (job->target) ag_put_layer(job->target, id, &it);
}

/* ---- The body ---- */

static void code_body(body_job job) {
    code_instance(&job);
    for (uint32_t id = 0; id < job.graph->variables.count && !job.coder->failed; id++) code_variable(&job, id);
    code_last_options(&job);
    for (uint32_t id = 0; id < job.graph->layers.count && !job.coder->failed; id++) code_layer(&job, id);
}

void ag_encode_body(ag_coder *coder, const ag_instance *instance, const ag_instance *baseline) {
    code_body((body_job){.coder = coder, .graph = instance->of.graph, .source = instance, .baseline = baseline});
}

void ag_decode_body(ag_coder *coder, const ag_graph *graph, const ag_instance *baseline, ag_instance *target) {
    code_body((body_job){.coder = coder, .graph = graph, .baseline = baseline, .target = target});
}

/* The most bits of so many words and doubles, beside the flags and small indices that go with them. */
static uint64_t most_bits(uint64_t words, uint64_t doubles) {
    enum { SMALL_FIELDS = 24 };
    return SMALL_FIELDS + words * AG_MOST_WORD_BITS + doubles * AG_MOST_DOUBLE_BITS;
}

uint64_t ag_most_body_bits(const ag_graph *graph) {
    const uint64_t playback = most_bits(4 + graph->most_open_windows, graph->has_opacity_timers ? 4 : 2);
    const uint64_t layer = most_bits(5, 3) + graph->max_playbacks * playback;
    const uint64_t last_options = graph->counters_offset ? graph->first_values.count : 0; /* each has a cell */
    return most_bits(3 + 2 * AG_MAX_FADING_VARIANTS + last_options, 2) + graph->variables.count * most_bits(0, 1) +
           graph->layers.count * layer;
}
