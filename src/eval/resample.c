/* An instance's samples as things stand, with no update. */
#include "base/float_mode.h"
#include "eval/draws.h"
#include "eval/layer_update.h"
#include "eval/mid_fade.h"
#include "eval/update.h"
#include "eval/variants.h"

static ag_sample *resample_layer(const ag_instance *instance, uint32_t index, ag_output *output, ag_sample *samples) {
    const ag_graph *graph = output->graph;
    const ag_layer_instance *layer = ag_read_layer(instance, index);
    const float fade_share = ag_shown_fade_share(graph, layer, layer->elapsed);
    for (uint32_t i = 0; i < layer->count; i++) {
        const ag_playback *playback = &layer->playbacks[i];
        const ag_choice_def *choice = &ag_graph_choices(graph)[playback->choice];
        if (playback->flags & AG_PLAYBACK_UNSTARTED)
            choice = &ag_graph_choices(graph)[ag_foresee_choice(instance, layer, choice->requested_as)];
        ag_sampling sampling = {
            .choice = choice,
            .motions = ag_graph_motions(graph) + choice->motions.first,
            .blend = ag_blend_node(output, choice, instance->cells, output->layer_updates[index].playbacks[0].weights),
            .to = playback->position,
            .weight = ag_weight_in_fade(playback, fade_share, i == layer->current),
            .layer_weight = ag_layer_weight(&ag_graph_layers(graph)[index], instance->cells),
            .id = playback->id};
        /* An entry that plays backwards will start from its end. */
        if (playback->flags & AG_PLAYBACK_UNSTARTED &&
            ag_rate_of(choice, instance->cells, sampling.blend.frequency) < 0)
            sampling.to = 1;
        if (ag_is_driven(choice)) sampling.to = ag_driven_position(graph, choice, instance->cells);
        sampling.from = sampling.to;
        ag_sample *const own = samples;
        samples = ag_sample_in_variants(instance, sampling, ag_variant_fade_left(instance, 0), samples);
        if (ag_needs_mid_fade(graph, layer, choice))
            ag_mark_mid_fade(instance, layer, playback, &sampling, own, samples);
    }
    return samples;
}

ag_status ag_resample(const ag_instance *instance, ag_output *output) {
    const ag_status status = ag_check_update(instance, 0, output);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    ag_sample *samples = output->samples;
    for (uint32_t i = 0; i < output->graph->layers.count; i++) samples = resample_layer(instance, i, output, samples);
    output->ends[1] = (ag_result_ends){.samples = (uint32_t)(samples - output->samples)};
    output->count = 1;
    ag_leave_float_mode(host);
    return AG_OK;
}
