/* Fills in the public structs that describe a graph's parts. */
#include "base/float_mode.h"
#include "graph/graph.h"

#include <math.h>
#include <string.h>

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
                            .bytes = sizeof(ag_graph_owner) + graph->size,
                            .root_joint = ag_graph_text(graph, graph->root.joint), .root = graph->root.parts};
    memcpy(info->root_up, graph->root.up, sizeof info->root_up);
    return AG_OK;
}

ag_status ag_describe_variable(const ag_graph *graph, ag_variable variable, ag_variable_info *info) {
    const ag_status status = check_arguments(graph, info, variable, ag_variable_count(graph));
    if (status) return status;
    const ag_variable_def *def = &ag_graph_variables(graph)[variable];
    const ag_float_mode host = ag_enter_float_mode();
    *info = (ag_variable_info){.name = ag_variable_name(graph, variable),
                               METADATA_OF(def),
                               .value = ag_cell_number(def, ag_graph_first_values(graph)[def->cell]),
                               .min = ag_cell_number(def, def->min),
                               .max = ag_cell_number(def, def->max),
                               .damping = def->damping,
                               .lifetime = def->lifetime,
                               .type = (ag_type)def->type};
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_status ag_describe_clip(const ag_graph *graph, ag_clip clip, ag_clip_info *info) {
    const ag_status status = check_arguments(graph, info, clip, ag_clip_count(graph));
    if (status) return status;
    const ag_clip_def *def = &ag_graph_clips(graph)[clip];
    const ag_float_mode host = ag_enter_float_mode();
    *info = (ag_clip_info){.name = ag_clip_name(graph, clip),
                           METADATA_OF(def),
                           .duration = (float)def->duration,
                           .frame_count = def->flipbook.frames,
                           .facing_count = def->flipbook.facings,
                           .loop = def->loop,
                           .root = def->root};
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_status ag_describe_clip_event(const ag_graph *graph, ag_variant variant, ag_clip clip, uint32_t index,
                                 ag_clip_event_info *info) {
    const ag_clip played = ag_variant_clip(graph, variant, clip);
    const ag_status status = check_arguments(graph, info, played, ag_clip_count(graph));
    if (status) return status;
    const ag_replacement_def *replacement =
        variant == AG_NO_VARIANT
            ? NULL
            : ag_find_replacement(ag_graph_replacements(graph), &ag_graph_variants(graph)[variant], clip);
    const ag_span events = replacement ? replacement->events : ag_graph_clips(graph)[clip].events;
    if (index >= events.count) return AG_ERROR_UNKNOWN_ID;
    const ag_clip_event *event = &ag_graph_clip_events(graph)[events.first + index];
    const ag_float_mode host = ag_enter_float_mode();
    const double duration = ag_graph_clips(graph)[played].duration;
    *info = (ag_clip_event_info){.name = ag_event_name_text(graph, event->name),
                                 .text = ag_graph_text(graph, event->text),
                                 .name_id = event->name,
                                 .time = (float)(event->phase * duration),
                                 .end = (float)((event->is_window ? event->end : event->phase) * duration),
                                 .value = event->value,
                                 .window = event->is_window};
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_status ag_describe_frame(const ag_graph *graph, ag_clip clip, uint32_t index, ag_sprite *sprite) {
    const ag_status status = check_arguments(graph, sprite, clip, ag_clip_count(graph));
    if (status) return status;
    const ag_flipbook *flipbook = &ag_graph_clips(graph)[clip].flipbook;
    const ag_facing_def last =
        flipbook->frames ? ag_facing_at(graph, flipbook, flipbook->facings - 1) : (ag_facing_def){0};
    if (index >= last.sprite_frames + last.frames - flipbook->sprite_frames) return AG_ERROR_UNKNOWN_ID;
    *sprite = ag_graph_sprite_frames(graph)[flipbook->sprite_frames + index];
    sprite->clip = clip;
    sprite->weight = 1;
    return AG_OK;
}

ag_variable ag_facing_variable(const ag_graph *graph, ag_clip clip) {
    if (clip >= ag_clip_count(graph)) return AG_NONE;
    const ag_flipbook *flipbook = &ag_graph_clips(graph)[clip].flipbook;
    for (ag_variable id = 0; flipbook->facings > 1 && id < graph->variables.count; id++)
        if (ag_variable_at(graph, id)->cell == flipbook->facing_cell) return id;
    return AG_NONE;
}

ag_status ag_describe_sheet(const ag_graph *graph, ag_sheet sheet, ag_sheet_info *info) {
    const ag_status status = check_arguments(graph, info, sheet, ag_sheet_count(graph));
    if (status) return status;
    const ag_sheet_def *def = &ag_graph_sheets(graph)[sheet];
    *info = (ag_sheet_info){.name = ag_graph_text(graph, def->metadata.name),
                            METADATA_OF(def),
                            .image = ag_graph_text(graph, def->image),
                            .width = def->width,
                            .height = def->height,
                            .frame_count = def->frame_count,
                            .follows = def->follows,
                            .has_atlas = def->has_atlas};
    return AG_OK;
}

ag_status ag_describe_layer(const ag_graph *graph, ag_layer layer, ag_layer_info *info) {
    const ag_status status = check_arguments(graph, info, layer, ag_layer_count(graph));
    if (status) return status;
    const ag_layer_def *def = &ag_graph_layers(graph)[layer];
    *info = (ag_layer_info){.name = ag_layer_name(graph, layer),
                            METADATA_OF(def),
                            .weight_variable = ag_widen_id(def->weight_variable),
                            .mask_count = def->mask.count,
                            .excluded_count = def->excluded.count,
                            .masked = def->masked,
                            .additive = def->additive,
                            .model_space = def->model_space,
                            .from_rest = def->from_rest,
                            .reference_clip = ag_widen_id(def->reference_clip),
                            .reference_time = def->reference_time};
    return AG_OK;
}

uint32_t ag_ik_count(const ag_graph *graph) { return graph ? graph->iks.count : 0; }

static void describe_numbers(ag_ik_input *inputs, const ag_ik_number *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        inputs[i] = numbers[i].cell == AG_CELL_OF_ONE ? (ag_ik_input){AG_NONE, numbers[i].factor}
                                                      : (ag_ik_input){numbers[i].variable, 0};
}

ag_status ag_describe_ik(const ag_graph *graph, uint32_t ik, ag_ik_info *info) {
    const ag_status status = check_arguments(graph, info, ik, ag_ik_count(graph));
    if (status) return status;
    const ag_ik_def *def = &ag_graph_iks(graph)[ik];
    *info = (ag_ik_info){METADATA_OF(def),
                         .type = def->type,
                         .joint_count = def->joints.count,
                         .leg_count = def->legs.count,
                         .has_pole = def->has_pole,
                         .level = def->is_level};
    describe_numbers(&info->weight, &def->weight, 1);
    describe_numbers(info->target, def->target, 3);
    describe_numbers(info->pole, def->pole, 3);
    describe_numbers(info->axis, def->axis, 3);
    describe_numbers(&info->limit, &def->limit, 1);
    describe_numbers(info->up, def->up, 3);
    return AG_OK;
}

ag_status ag_describe_leg(const ag_graph *graph, uint32_t ik, uint32_t leg, ag_leg_info *info) {
    const ag_span legs = ik < ag_ik_count(graph) ? ag_graph_iks(graph)[ik].legs : (ag_span){0};
    const ag_status status = check_arguments(graph, info, leg, legs.count);
    if (status) return status;
    const ag_leg_def *def = &ag_graph_ik_legs(graph)[legs.first + leg];
    describe_numbers(&info->ground, &def->ground, 1);
    describe_numbers(info->normal, def->normal, 3);
    return AG_OK;
}

const char *ag_ik_joint(const ag_graph *graph, uint32_t ik, uint32_t index) {
    const ag_span joints = ik < ag_ik_count(graph) ? ag_graph_iks(graph)[ik].joints : (ag_span){0};
    return index < joints.count ? ag_graph_text(graph, ag_graph_ik_joints(graph)[joints.first + index]) : NULL;
}

static const ag_choice_def *own_choices(const ag_graph *graph, ag_node node) {
    return ag_graph_choices(graph) + ag_graph_nodes(graph)[node].choices.first;
}

/* The motions of a node's options follow each other in their table. */
static uint32_t first_motion_of(const ag_choice_def *choices, uint32_t option) {
    return choices[option].motions.first - choices[0].motions.first;
}

bool ag_node_loops(const ag_graph *graph, ag_variant variant, ag_node node) {
    if (node >= ag_node_count(graph) || (variant != AG_NO_VARIANT && variant >= ag_variant_count(graph))) return false;
    const uint32_t variant_number = variant == AG_NO_VARIANT ? 0 : variant + 1;
    const ag_span own = ag_graph_nodes(graph)[node].choices;
    for (uint32_t choice = own.first; choice < own.first + own.count; choice++)
        if (ag_graph_choices(graph)[ag_choice_in_variant(graph, choice, variant_number)].loops) return true;
    return false;
}

ag_status ag_describe_node(const ag_graph *graph, ag_node node, ag_node_info *info) {
    const ag_status status = check_arguments(graph, info, node, ag_node_count(graph));
    if (status) return status;
    const ag_node_def *def = &ag_graph_nodes(graph)[node];
    const ag_choice_def *choices = own_choices(graph, node);
    const uint32_t last = def->choices.count - 1;
    *info = (ag_node_info){.path = ag_node_path(graph, node),
                           METADATA_OF(def),
                           .kind = (ag_node_kind)def->kind,
                           .layer = def->layer,
                           .sub_graph = ag_widen_id(def->parent),
                           .priority = def->priority,
                           .speed = def->speed,
                           .speed_variable = ag_widen_id(def->multiplier),
                           .position_variable = ag_widen_id(def->driver),
                           .cycle = def->cycle,
                           .motion_count = first_motion_of(choices, last) + choices[last].motions.count,
                           .option_count = def->is_random ? def->choices.count : 0,
                           .place = def->metadata.place,
                           .loops = ag_node_loops(graph, AG_NO_VARIANT, node),
                           .repeats = def->last_option_cell == AG_NO_ID,
                           .slot = def->is_slot};
    return AG_OK;
}

ag_status ag_describe_option(const ag_graph *graph, ag_node node, uint32_t index, ag_option_info *info) {
    const ag_status status = check_arguments(graph, info, node, ag_node_count(graph));
    if (status) return status;
    const ag_node_def *def = &ag_graph_nodes(graph)[node];
    if (!def->is_random || index >= def->choices.count) return AG_ERROR_UNKNOWN_ID;
    const ag_choice_def *choices = own_choices(graph, node);
    *info = (ag_option_info){choices[index].weight, first_motion_of(choices, index), choices[index].motions.count};
    return AG_OK;
}

/* The last of the node's options whose motions start at or before this one. */
static uint32_t option_of_motion(const ag_graph *graph, ag_node node, uint32_t index) {
    uint32_t low = 0, high = ag_graph_nodes(graph)[node].choices.count;
    while (high - low > 1) {
        const uint32_t middle = (low + high) / 2;
        if (first_motion_of(own_choices(graph, node), middle) <= index)
            low = middle;
        else
            high = middle;
    }
    return low;
}

ag_status ag_describe_motion(const ag_graph *graph, ag_node node, uint32_t index, ag_motion_info *info) {
    const ag_status status = check_arguments(graph, info, node, ag_node_count(graph));
    if (status) return status;
    const uint32_t option = option_of_motion(graph, node, index);
    const uint32_t first = first_motion_of(own_choices(graph, node), option);
    const ag_span motions = own_choices(graph, node)[option].motions;
    index -= first;
    if (index >= motions.count) return AG_ERROR_UNKNOWN_ID;
    /* A tree's motions are stored sorted by threshold, but are described in the order of the file. */
    const uint32_t stored = motions.first + ag_graph_motion_details(graph)[motions.first + index].listed;
    const ag_motion_detail *detail = &ag_graph_motion_details(graph)[stored];
    const ag_motion_def *motion = &ag_graph_motions(graph)[stored];
    const ag_float_mode host = ag_enter_float_mode();
    *info = (ag_motion_info){METADATA_OF(detail),
                             .algorithm = ag_graph_text(graph, detail->metadata.name),
                             .clip = motion->kind == AG_MOTION_CLIP ? motion->sample.clip : AG_NONE,
                             .speed = (float)detail->speed,
                             .cycle_offset = detail->cycle_offset,
                             .parent = detail->parent == AG_NONE ? AG_NONE : first + detail->parent,
                             .arguments = {ag_widen_id(detail->arguments[0]), ag_widen_id(detail->arguments[1])},
                             .threshold = {detail->threshold[0], detail->threshold[1]},
                             .weight_variable = ag_widen_id(detail->weight_variable),
                             .angle_scale = detail->angle_scale,
                             .normalize = detail->normalize,
                             .adds_up = detail->adds_up,
                             .mirror = motion->sample.mirror};
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_status ag_describe_transition(const ag_graph *graph, ag_transition transition, ag_transition_info *info) {
    const ag_status status = check_arguments(graph, info, transition, ag_transition_count(graph));
    if (status) return status;
    const ag_transition_def *def = &ag_graph_transitions(graph)[transition];
    const ag_float_mode host = ag_enter_float_mode();
    *info = (ag_transition_info){.when = ag_graph_text(graph, def->metadata.name),
                                 METADATA_OF(def),
                                 .exit_time = def->exit_time,
                                 .until = isinf(def->until) ? -1 : def->until,
                                 .after = {def->after[0], def->after[1]},
                                 .duration = def->duration,
                                 .offset = def->offset,
                                 .to = def->to,
                                 .interruptible = (ag_interruption)def->interruptible,
                                 .source_count = def->sources.count,
                                 .tag_count = def->tags.count,
                                 .place = def->metadata.place,
                                 .every_loop = def->every_loop,
                                 .relative_duration = def->relative,
                                 .sync = def->sync,
                                 .self = def->self,
                                 .inertial = def->inertial,
                                 .cancels = def->cancels,
                                 .smooth = def->smooth,
                                 .implied = def->implied};
    ag_leave_float_mode(host);
    return AG_OK;
}
