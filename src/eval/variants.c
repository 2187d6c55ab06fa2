#include "eval/variants.h"

#include "base/float_mode.h"

/* ---- The fade ---- */

float ag_variant_fade_left(const ag_instance *instance, double seconds) {
    if (!ag_variants_fade(instance)) return 0;
    const ag_variant_fade *fade = ag_read_variant_fade(instance);
    return (float)(1 - ag_min((fade->elapsed + seconds) / fade->duration, 1));
}

void ag_advance_variant_fade(ag_instance *instance, double dt) {
    ag_variant_fade *fade = ag_edit_variant_fade(instance);
    fade->elapsed += dt;
    if (fade->elapsed + AG_LATE_END_SECONDS >= fade->duration) *fade = (ag_variant_fade){0};
}

/* The trees of a choice and of its variants have the same weights, so the blend serves for all. */
static ag_sampling as_choice(const ag_graph *graph, ag_sampling sampling, const ag_choice_def *choice) {
    if (sampling.choice->loops && !choice->loops) {
        sampling.from = ag_clamp(sampling.from, 0, 1);
        sampling.to = ag_clamp(sampling.to, 0, 1);
        sampling.moved = sampling.to - sampling.from;
    }
    sampling.choice = choice;
    sampling.motions = ag_graph_motions(graph) + choice->motions.first;
    return sampling;
}

ag_sample *ag_sample_in_variants(const ag_instance *instance, ag_sampling sampling, float left, ag_sample *samples) {
    const ag_graph *graph = instance->of.graph;
    const ag_variant_fade *fade = ag_read_variant_fade(instance);
    float own_share = 1;
    for (uint32_t i = 0; left > 0 && i < fade->count; i++) {
        const uint32_t id = ag_choice_in_variant(graph, sampling.choice->original, fade->variant_numbers[i]);
        if (&ag_graph_choices(graph)[id] == sampling.choice) continue;
        ag_sampling older = as_choice(graph, sampling, &ag_graph_choices(graph)[id]);
        older.weight *= fade->weights[i] * left;
        own_share -= fade->weights[i] * left;
        if (older.weight > AG_LEAST_WEIGHT) samples = ag_sample_playback(graph, &older, samples);
    }
    sampling.weight *= own_share;
    return sampling.weight > AG_LEAST_WEIGHT ? ag_sample_playback(graph, &sampling, samples) : samples;
}

/* ---- Switching ---- */

/* Rounding leaves the newest variant about this share at the start of a fade, which is to count as none. */
#define NO_SHARE 1e-6F

typedef struct variant_share {
    float weight;
    uint16_t number;
} variant_share;

/* Returns how many are left. The others take over its weight. */
static uint32_t drop_lightest(variant_share *shares, uint32_t count) {
    uint32_t lightest = 0;
    float total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += shares[i].weight;
        if (ag_is_lighter(shares[i].weight, shares[lightest].weight)) lightest = i;
    }
    const float scale = total / (total - shares[lightest].weight);
    for (uint32_t i = 0; i + 1 < count; i++) {
        shares[i] = shares[i + (i >= lightest)];
        shares[i].weight = ag_min_float(shares[i].weight * scale, 1);
    }
    return count - 1;
}

/* The next fade starts from the weights of this moment, so an interrupted fade never jumps. */
static void start_fade(ag_instance *instance, uint32_t to, float seconds) {
    ag_variant_fade *fade = ag_edit_variant_fade(instance);
    const float left = ag_variant_fade_left(instance, 0);
    variant_share shares[AG_MAX_FADING_VARIANTS + 1];
    float own = 1;
    uint32_t count = 0;
    for (uint32_t i = 0; i < fade->count; i++) {
        const float weight = fade->weights[i] * left;
        own -= weight;
        if (weight > NO_SHARE && fade->variant_numbers[i] != to)
            shares[count++] = (variant_share){weight, fade->variant_numbers[i]};
    }
    if (own > NO_SHARE) shares[count++] = (variant_share){own, instance->variant_number};
    if (count > AG_MAX_FADING_VARIANTS) count = drop_lightest(shares, count);

    *fade = (ag_variant_fade){0};
    if (!count || (double)seconds <= AG_LATE_END_SECONDS || instance->of.graph->shows_cuts) return;
    fade->duration = seconds;
    fade->count = (uint8_t)count;
    for (uint32_t i = 0; i < count; i++) {
        fade->weights[i] = shares[i].weight;
        fade->variant_numbers[i] = shares[i].number;
    }
}

/* A loop that becomes a one-shot goes on from where it is in its cycle. A pose that becomes a clip is no longer over.
 */
static void switch_playback(const ag_instance *instance, ag_playback *playback) {
    const ag_graph *graph = instance->of.graph;
    const ag_choice_def *before = &ag_graph_choices(graph)[playback->choice];
    playback->choice = (uint16_t)ag_choice_in_variant(graph, playback->choice, instance->variant_number);
    const ag_choice_def *choice = &ag_graph_choices(graph)[playback->choice];
    const bool gains_length = before->may_lack_cycle && !choice->may_lack_cycle && playback->played < 1;
    if (choice->loops || gains_length) playback->flags &= (uint8_t)~AG_PLAYBACK_OVER;
    if (choice->loops || !before->loops) return;
    if (ag_is_driven(choice)) {
        playback->position = ag_clamp(playback->position, 0, 1);
        return;
    }
    const bool is_backward = playback->flags & AG_PLAYBACK_BACKWARD;
    const double along = is_backward ? 1 - playback->position : playback->position;
    playback->played = ag_max(along - floor(along + AG_ROUNDING_CYCLES), 0);
    playback->position = is_backward ? 1 - playback->played : playback->played;
}

ag_status ag_set_variant(ag_instance *instance, ag_variant variant, float fade) {
    if (!instance) return AG_ERROR_ARGUMENT;
    const ag_graph *graph = instance->of.graph;
    if (variant >= graph->variants.count && variant != AG_NO_VARIANT) return AG_ERROR_UNKNOWN_ID;
    if (!ag_is_valid_seconds(fade)) return AG_ERROR_BAD_VALUE;
    const uint32_t number = variant == AG_NO_VARIANT ? 0 : variant + 1;
    if (number == instance->variant_number) return AG_OK;
    const ag_float_mode host = ag_enter_float_mode();
    start_fade(instance, number, ag_pin(fade));
    instance->variant_number = (uint16_t)number;
    for (uint32_t id = 0; id < graph->layers.count; id++) {
        ag_layer_instance *layer = ag_edit_layer(instance, id);
        for (uint32_t i = 0; i < layer->count; i++) switch_playback(instance, &layer->playbacks[i]);
        ag_force_full_path(layer);
    }
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_variant ag_get_variant(const ag_instance *instance) {
    return instance && instance->variant_number ? instance->variant_number - 1U : AG_NO_VARIANT;
}
