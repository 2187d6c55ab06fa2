/* Fills in the public structs that describe a graph's parts. */
#include "base/float_mode.h"
#include "graph/graph.h"

#include <math.h>

#define METADATA_OF(part)                                              \
    .description = ag_graph_text(graph, (part)->metadata.description), \
    .meta = ag_graph_text(graph, (part)->metadata.meta)

static ag_status check_arguments(const ag_graph *graph, const void *info, uint32_t id, uint32_t count) {
    if (!graph || !info) return AG_ERROR_ARGUMENT;
    return id < count ? AG_OK : AG_ERROR_UNKNOWN_ID;
}

ag_status ag_describe_graph(const ag_graph *graph, ag_graph_info *info) {
    if (!graph || !info) return AG_ERROR_ARGUMENT;
    *info = (ag_graph_info){METADATA_OF(graph), .model = ag_graph_text(graph, graph->model),
                            .bytes = sizeof(ag_graph_owner) + graph->size};
    return AG_OK;
}

ag_status ag_describe_variable(const ag_graph *graph, ag_variable variable, ag_variable_info *info) {
    const ag_status status = check_arguments(graph, info, variable, ag_variable_count(graph));
    if (status) return status;
    const ag_variable_def *it = &ag_graph_variables(graph)[variable];
    const ag_float_mode host = ag_enter_float_mode();
    *info = (ag_variable_info){.name = ag_variable_name(graph, variable),
                               METADATA_OF(it),
                               .value = ag_slot_number(it, ag_graph_first_values(graph)[it->slot]),
                               .min = ag_slot_number(it, it->min),
                               .max = ag_slot_number(it, it->max),
                               .damping = it->damping,
                               .lifetime = it->lifetime,
                               .type = (ag_type)it->type};
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_status ag_describe_clip(const ag_graph *graph, ag_clip clip, ag_clip_info *info) {
    const ag_status status = check_arguments(graph, info, clip, ag_clip_count(graph));
    if (status) return status;
    const ag_clip_def *it = &ag_graph_clips(graph)[clip];
    const ag_float_mode host = ag_enter_float_mode();
    *info = (ag_clip_info){.name = ag_clip_name(graph, clip),
                           METADATA_OF(it),
                           .duration = (float)it->duration,
                           .frame_count = it->flipbook.frames,
                           .facing_count = it->flipbook.facings,
                           .loop = it->loop};
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_status ag_describe_frame(const ag_graph *graph, ag_clip clip, uint32_t index, ag_sprite *sprite) {
    const ag_status status = check_arguments(graph, sprite, clip, ag_clip_count(graph));
    if (status) return status;
    const ag_flipbook *flipbook = &ag_graph_clips(graph)[clip].flipbook;
    if (index >= flipbook->frames * flipbook->facings) return AG_ERROR_UNKNOWN_ID;
    *sprite = ag_graph_sprite_frames(graph)[flipbook->sprite_frames + index];
    sprite->clip = clip;
    sprite->weight = 1;
    return AG_OK;
}

ag_variable ag_facing_variable(const ag_graph *graph, ag_clip clip) {
    if (clip >= ag_clip_count(graph)) return AG_NONE;
    const ag_flipbook *flipbook = &ag_graph_clips(graph)[clip].flipbook;
    for (ag_variable id = 0; flipbook->facings > 1 && id < graph->variables.count; id++)
        if (ag_variable_at(graph, id)->slot == flipbook->facing_slot) return id;
    return AG_NONE;
}

ag_status ag_describe_sheet(const ag_graph *graph, ag_sheet sheet, ag_sheet_info *info) {
    const ag_status status = check_arguments(graph, info, sheet, ag_sheet_count(graph));
    if (status) return status;
    const ag_sheet_def *it = &ag_graph_sheets(graph)[sheet];
    *info = (ag_sheet_info){.name = ag_graph_text(graph, it->metadata.name),
                            METADATA_OF(it),
                            .image = ag_graph_text(graph, it->image),
                            .width = it->width,
                            .height = it->height,
                            .frame_count = it->frame_count};
    return AG_OK;
}

ag_status ag_describe_layer(const ag_graph *graph, ag_layer layer, ag_layer_info *info) {
    const ag_status status = check_arguments(graph, info, layer, ag_layer_count(graph));
    if (status) return status;
    const ag_layer_def *it = &ag_graph_layers(graph)[layer];
    *info = (ag_layer_info){.name = ag_layer_name(graph, layer),
                            METADATA_OF(it),
                            .weight_variable = ag_widen_id(it->weight_variable),
                            .mask_count = it->mask.count,
                            .excluded_count = it->excluded.count,
                            .masked = it->masked,
                            .additive = it->additive,
                            .from_rest = it->from_rest,
                            .reference_clip = ag_widen_id(it->reference_clip),
                            .reference_time = it->reference_time};
    return AG_OK;
}

ag_status ag_describe_node(const ag_graph *graph, ag_node node, ag_node_info *info) {
    const ag_status status = check_arguments(graph, info, node, ag_node_count(graph));
    if (status) return status;
    const ag_node_def *it = &ag_graph_nodes(graph)[node];
    *info = (ag_node_info){.path = ag_node_path(graph, node),
                           METADATA_OF(it),
                           .kind = (ag_node_kind)it->kind,
                           .layer = it->layer,
                           .sub_graph = ag_widen_id(it->parent),
                           .priority = it->priority,
                           .speed = it->speed,
                           .speed_variable = ag_widen_id(it->multiplier),
                           .position_variable = ag_widen_id(it->driver),
                           .cycle = it->cycle,
                           .motion_count = it->motions.count,
                           .place = it->metadata.place,
                           .loops = it->loops};
    return AG_OK;
}

ag_status ag_describe_motion(const ag_graph *graph, ag_node node, uint32_t index, ag_motion_info *info) {
    const ag_status status = check_arguments(graph, info, node, ag_node_count(graph));
    if (status) return status;
    const ag_span motions = ag_graph_nodes(graph)[node].motions;
    if (index >= motions.count) return AG_ERROR_UNKNOWN_ID;
    /* A tree's motions are stored sorted by threshold, but are described in the order of the file. */
    const uint32_t stored = motions.first + ag_graph_motion_details(graph)[motions.first + index].listed;
    const ag_motion_detail *it = &ag_graph_motion_details(graph)[stored];
    const ag_motion_def *motion = &ag_graph_motions(graph)[stored];
    *info = (ag_motion_info){METADATA_OF(it),
                             .algorithm = ag_graph_text(graph, it->metadata.name),
                             .clip = motion->kind == AG_MOTION_CLIP ? motion->sample.clip : AG_NONE,
                             .speed = it->speed,
                             .cycle_offset = it->cycle_offset,
                             .parent = it->parent,
                             .arguments = {ag_widen_id(it->arguments[0]), ag_widen_id(it->arguments[1])},
                             .threshold = {it->threshold[0], it->threshold[1]},
                             .weight_variable = ag_widen_id(it->weight_variable),
                             .angle_scale = it->angle_scale,
                             .normalize = it->normalize,
                             .adds_up = it->adds_up,
                             .mirror = motion->sample.mirror};
    return AG_OK;
}

ag_status ag_describe_transition(const ag_graph *graph, ag_transition transition, ag_transition_info *info) {
    const ag_status status = check_arguments(graph, info, transition, ag_transition_count(graph));
    if (status) return status;
    const ag_transition_def *it = &ag_graph_transitions(graph)[transition];
    const ag_float_mode host = ag_enter_float_mode();
    *info = (ag_transition_info){.when = ag_graph_text(graph, it->metadata.name),
                                 METADATA_OF(it),
                                 .exit_time = it->exit_time,
                                 .until = isinf(it->until) ? -1 : it->until,
                                 .duration = it->duration,
                                 .offset = it->offset,
                                 .to = it->to,
                                 .interruptible = (ag_interruption)it->interruptible,
                                 .source_count = it->sources.count,
                                 .place = it->metadata.place,
                                 .every_loop = it->every_loop,
                                 .relative_duration = it->relative,
                                 .sync = it->sync,
                                 .self = it->self,
                                 .inertial = it->inertial,
                                 .cancels = it->cancels,
                                 .smooth = it->smooth,
                                 .implied = it->implied};
    ag_leave_float_mode(host);
    return AG_OK;
}
