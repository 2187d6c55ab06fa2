/* Describes the packed form of a character's history and offsets. */
#include "character/packed.h"
#include "state/format.h"

#include <string.h>

enum { KEY_BITS = 32 };

static void refuse_unless(ag_past_coder *coder, bool is_valid, ag_status status) {
    if (is_valid || coder->bits.failed) return;
    coder->bits.failed = true;
    coder->refusal = status;
}

static void require_sound(ag_past_coder *coder, bool is_sound) {
    if (!coder->from) refuse_unless(coder, is_sound, AG_ERROR_DAMAGED_STATE);
}

static bool code_flag(ag_past_coder *coder, bool flag) { return ag_code_bits(&coder->bits, flag, 1); }

/* ---- The history ---- */

static uint16_t code_id(ag_past_coder *coder, uint16_t id, uint16_t guess, uint32_t count) {
    return (uint16_t)ag_code_index(&coder->bits, id, guess, count ? count - 1 : 0);
}

static ag_sample code_sample(ag_past_coder *coder, ag_sample sample, const ag_sample *guess, bool has_delta) {
    const ag_graph *graph = coder->rig->graph;
    ag_sample coded = {.layer = code_id(coder, sample.layer, guess->layer, graph->layers.count)};
    coded.clip = code_id(coder, sample.clip, guess->clip, graph->clips.count);
    coded.variant_number = code_id(coder, sample.variant_number, guess->variant_number, graph->variants.count + 1);
    coded.mirror = code_flag(coder, sample.mirror);
    coded.once = code_flag(coder, sample.once);
    coded.weight = ag_code_float(&coder->bits, sample.weight, guess->weight);
    coded.layer_weight = ag_code_float(&coder->bits, sample.layer_weight, guess->layer_weight);
    coded.time = ag_code_float(&coder->bits, sample.time, guess->time);
    if (has_delta) coded.delta = ag_code_float(&coder->bits, sample.delta, guess->delta);
    coded.mid_fade = code_id(coder, sample.mid_fade, guess->mid_fade, UINT16_MAX + 1U);
    return coded;
}

/* A rig without a model blends nothing, and so it only skips the samples. */
static bool is_sound_sample(const ag_rig *rig, const ag_sample *sample, uint32_t least_layer) {
    return sample->layer >= least_layer && (!rig->model || ag_check_samples(rig, sample, 1) == AG_OK);
}

/* Codes the sample at `index` of each update that has one. That of the last update is guessed from its neighbour,
 * `*last`, and the others from the next newer one. */
static void code_samples_at(ag_past_coder *coder, const ag_history *history, uint32_t index, ag_sample *last,
                            uint32_t least_layers[AG_VELOCITY_POSES]) {
    ag_sample guess = *last;
    for (uint32_t age = 0; age < history->count; age++) {
        if (index >= history->updates[age].sample_count) continue;
        const ag_sample given = coder->from ? ag_read_past_samples(coder->from, age)[index] : guess;
        guess = code_sample(coder, given, &guess, age == 0);
        require_sound(coder, is_sound_sample(coder->rig, &guess, least_layers[age]));
        least_layers[age] = guess.layer;
        if (coder->to && age < coder->to->history.count) ag_edit_past_samples(coder->to, age)[index] = guess;
        if (age == 0) *last = guess;
        if (isfinite(guess.time - last->delta)) guess.time -= last->delta;
    }
}

static ag_history code_updates(ag_past_coder *coder) {
    ag_history history = coder->from ? coder->from->history : (ag_history){0};
    history.count = ag_code_index(&coder->bits, history.count, AG_VELOCITY_POSES, AG_VELOCITY_POSES);
    ag_past_update guess = {.sample_count = 1, .seconds = 1.0F / 60};
    for (uint32_t age = 0; age < history.count; age++) {
        ag_past_update *update = &history.updates[age];
        update->sample_count = ag_code_counter(&coder->bits, update->sample_count, guess.sample_count);
        update->seconds = ag_code_float(&coder->bits, update->seconds, guess.seconds);
        require_sound(coder, update->sample_count <= coder->rig->graph->max_samples);
        require_sound(coder, ag_is_sound_past_update(*update, age, history.count));
        guess = *update;
    }
    return history;
}

static void code_history(ag_past_coder *coder) {
    const ag_history history = code_updates(coder);
    if (coder->to) {
        ag_history *target = &coder->to->history;
        memcpy(target->updates, history.updates, sizeof history.updates);
        target->count = history.count < target->capacity ? history.count : target->capacity;
    }
    uint32_t most = 0, least_layers[AG_VELOCITY_POSES] = {0};
    for (uint32_t age = 0; age < history.count; age++)
        if (history.updates[age].sample_count > most) most = history.updates[age].sample_count;
    ag_sample last = {.weight = 1, .layer_weight = 1, .delta = history.count ? history.updates[0].seconds : 0};
    for (uint32_t i = 0; i < most && !coder->bits.failed; i++) code_samples_at(coder, &history, i, &last, least_layers);
}

/* ---- Offsets ---- */

/* Any of them may be NULL, which stands for no offset on any target. */
typedef struct offsets_job {
    const ag_model *model;
    const ag_offsets *from, *baseline;
    ag_offsets *to;
} offsets_job;

static float number_of(const ag_model *model, const ag_offsets *offsets, size_t pose, ag_target_numbers numbers,
                       uint32_t index) {
    return offsets ? ag_get_number(ag_read_offset_pose(model, offsets, pose), numbers, index) : 0;
}

static bool is_same_float(float a, float b) { return ag_bits_of(a) == ag_bits_of(b); }

static bool is_as_in_baseline(const offsets_job *job, size_t pose, ag_target_numbers numbers) {
    for (uint32_t i = 0; i < numbers.width; i++)
        if (!is_same_float(number_of(job->model, job->from, pose, numbers, i),
                           number_of(job->model, job->baseline, pose, numbers, i)))
            return false;
    return true;
}

static void code_numbers(ag_past_coder *coder, const offsets_job *job, size_t pose, ag_target_numbers numbers) {
    const bool is_unchanged = code_flag(coder, is_as_in_baseline(job, pose, numbers));
    for (uint32_t i = 0; i < numbers.width && !coder->bits.failed; i++) {
        float number = number_of(job->model, job->baseline, pose, numbers, i);
        if (!is_unchanged)
            number = ag_code_float(&coder->bits, number_of(job->model, job->from, pose, numbers, i), number);
        require_sound(coder, ag_is_sound_offset(number));
        if (job->to) ag_set_number(ag_edit_offset_pose(job->model, job->to, pose), numbers, i, number);
    }
}

/* Most targets decay as the one before does. A layer is coded as 1 more than its id, so that none is 0. */
static ag_offset_decay code_decay(ag_past_coder *coder, ag_offset_decay decay, ag_offset_decay guess) {
    const bool is_same = is_same_float(decay.duration, guess.duration) && is_same_float(decay.elapsed, guess.elapsed) &&
                         decay.layer == guess.layer && decay.lacks_new_velocity == guess.lacks_new_velocity;
    if (code_flag(coder, is_same)) return guess;
    ag_offset_decay coded = {.duration = ag_code_float(&coder->bits, decay.duration, 0)};
    if (ag_bits_of(coded.duration) == 0) return coded;
    coded.elapsed = ag_code_float(&coder->bits, decay.elapsed, guess.elapsed);
    coded.layer = (uint16_t)(code_id(coder, (uint16_t)(decay.layer + 1), 0, coder->rig->graph->layers.count + 1) - 1);
    coded.lacks_new_velocity = code_flag(coder, decay.lacks_new_velocity);
    require_sound(coder, ag_is_sound_decay(&coded));
    return coded;
}

static void code_targets(ag_past_coder *coder, const offsets_job *job) {
    ag_offset_decay decay = {0};
    for (uint32_t target = 0; target < ag_target_count(job->model) && !coder->bits.failed; target++) {
        decay = code_decay(coder, job->from ? ag_read_decays(job->model, job->from)[target] : decay, decay);
        if (job->to && decay.duration == 0) ag_end_offset(job->model, job->to, target);
        if (decay.duration == 0) continue;
        if (job->to) ag_edit_decays(job->model, job->to)[target] = decay;
        for (size_t pose = 0; pose < AG_OFFSET_POSES; pose++)
            code_numbers(coder, job, pose, ag_numbers_of(job->model, target));
    }
}

static uint32_t model_key(const ag_model *model) {
    uint64_t key = ag_joint_count(model);
    for (uint32_t target = 0; target < ag_target_count(model); target++) {
        const char *name = ag_target_name(model, target);
        key = ag_mix_hash(key, (uint64_t)ag_numbers_of(model, target).width << 32 |
                                   ag_checksum((const uint8_t *)name, strlen(name)));
    }
    return (uint32_t)key;
}

static uint32_t baseline_key(const ag_past_coder *coder, const ag_offsets *baseline) {
    ag_past_coder hasher = {.bits.job = AG_CODER_HASHES, .rig = coder->rig, .from = coder->baseline};
    if (baseline) code_targets(&hasher, &(offsets_job){.model = coder->rig->model, .from = baseline});
    return (uint32_t)hasher.bits.hash;
}

static void code_key(ag_past_coder *coder, uint32_t key, ag_status if_it_differs) {
    refuse_unless(coder, ag_code_bits(&coder->bits, key, KEY_BITS) == key, if_it_differs);
}

/* Each receiver smooths in its own way, so only the offsets of transitions are coded as a difference. */
static void code_running_offsets(ag_past_coder *coder, offsets_job job, ag_offsets_kind kind) {
    code_key(coder, model_key(job.model), AG_ERROR_WRONG_GRAPH);
    const ag_offsets *baseline =
        coder->baseline && kind == AG_TRANSITION_OFFSETS ? ag_running_offsets(coder->baseline, kind) : NULL;
    if (code_flag(coder, baseline != NULL)) {
        code_key(coder, baseline_key(coder, baseline), AG_ERROR_WRONG_BASELINE);
        job.baseline = baseline;
    }
    if (job.to) ag_open_offsets(job.model, job.to);
    code_targets(coder, &job);
    if (job.to) ag_decay_offsets(job.model, job.to, 0);
}

static void code_offsets(ag_past_coder *coder, ag_offsets_kind kind) {
    const offsets_job job = {.model = coder->rig->model,
                             .from = coder->from ? ag_running_offsets(coder->from, kind) : NULL,
                             .to = coder->to ? ag_edit_offsets(coder->to, kind) : NULL};
    if (!code_flag(coder, job.from != NULL)) {
        if (job.to) *job.to = (ag_offsets){0};
    } else if (job.model) {
        code_running_offsets(coder, job, kind);
    } else {
        refuse_unless(coder, false, AG_ERROR_WRONG_GRAPH);
    }
}

void ag_code_past(ag_past_coder *coder) {
    code_history(coder);
    for (ag_offsets_kind kind = 0; kind < AG_OFFSETS_KINDS; kind++) code_offsets(coder, kind);
}

/* Each float and each count takes at most a word. The ids and flags of a sample fit into three, and others into one. */
uint64_t ag_most_past_bits(const ag_rig *rig) {
    enum { UPDATE_WORDS = 3, SAMPLE_WORDS = 7, OFFSETS_WORDS = 2, DECAY_WORDS = 3 };
    const ag_model *model = rig->model;
    uint64_t words = AG_VELOCITY_POSES * (UPDATE_WORDS + rig->graph->max_samples * SAMPLE_WORDS);
    if (model) {
        const uint64_t numbers = (uint64_t)ag_joint_count(model) * AG_JOINT_WIDTH + model->curve_value_count;
        words += AG_OFFSETS_KINDS *
                 (OFFSETS_WORDS + (uint64_t)ag_target_count(model) * DECAY_WORDS + numbers * AG_OFFSET_POSES);
    }
    return words * AG_MOST_WORD_BITS;
}
