/* Tells JavaScript where the fields of the library's structs lie, and what their types are, so that lib/structs.js
 * holds no offset. To use a further field there, add it here. */
#include "module.h"

/* `type` is one of the letters in lib/structs.js. For a struct's own row, `offset` is its size. */
typedef struct layout_row {
    const char *name;
    uint16_t offset;
    char type;
    uint8_t count; /* of an array's items; otherwise 0 */
} layout_row;

/* All other types are 32 bits wide: ids, counts, enums and addresses. */
#define TYPE_OF(value) \
    _Generic(value, const char * : 't', bool : 'b', uint16_t : 'h', float : 'f', double : 'd', default : 'i')

/* These take a member of OWNER. Of a PART, which is a struct itself, JavaScript uses only the address. */
#define MEMBER(name) (((OWNER *)NULL)->name)
#define FIELD(name) \
    { #name, offsetof(OWNER, name), TYPE_OF(MEMBER(name)), 0 }
#define ARRAY(name) \
    { #name, offsetof(OWNER, name), TYPE_OF(*MEMBER(name)), AG_COUNT(MEMBER(name)) }
#define PART(name) \
    { #name, offsetof(OWNER, name), 'i', 0 }

#define STRUCT(type) \
    { #type, sizeof(type), 's', 0 }

// clang-format off
static const layout_row rows[] = {
#define OWNER ag_diagnostic
    STRUCT(ag_diagnostic), FIELD(code), FIELD(message), FIELD(file), FIELD(excerpt), FIELD(related), FIELD(line),
    FIELD(column), FIELD(severity), FIELD(node), FIELD(transition),
#undef OWNER
#define OWNER ag_rig_options
    STRUCT(ag_rig_options), FIELD(graph.clips), FIELD(graph.clip_count), FIELD(graph.replacements),
    FIELD(graph.replacement_count), FIELD(graph.file_name), FIELD(graph.allow), FIELD(graph.max_playbacks),
    FIELD(graph.skip_checks), PART(model_file), FIELD(model_file.max_megabytes), FIELD(model_file.max_error_mm),
    FIELD(model), FIELD(root.joint), FIELD(optional_model), FIELD(cache),
#undef OWNER
#define OWNER ag_clip_details
    STRUCT(ag_clip_details), FIELD(name), FIELD(duration), FIELD(loop), FIELD(pose),
#undef OWNER
#define OWNER ag_clip_replacement
    STRUCT(ag_clip_replacement), FIELD(name), FIELD(replacement),
#undef OWNER
#define OWNER ag_character_options
    STRUCT(ag_character_options), FIELD(output.max_events), FIELD(output.max_trace),
#undef OWNER
#define OWNER ag_output_options
    STRUCT(ag_output_options), FIELD(max_events),
#undef OWNER
#define OWNER ag_play_options
    STRUCT(ag_play_options), FIELD(fade), FIELD(restart), FIELD(force), FIELD(inertial), FIELD(offset), FIELD(speed),
#undef OWNER
#define OWNER ag_graph_info
    STRUCT(ag_graph_info), FIELD(description), FIELD(meta),
#undef OWNER
#define OWNER ag_variable_info
    STRUCT(ag_variable_info), FIELD(name), FIELD(description), FIELD(meta), FIELD(value), FIELD(min), FIELD(max),
    FIELD(damping), FIELD(type),
#undef OWNER
#define OWNER ag_clip_info
    STRUCT(ag_clip_info), FIELD(name), FIELD(description), FIELD(meta), FIELD(duration), FIELD(frame_count),
    FIELD(loop),
#undef OWNER
#define OWNER ag_clip_event_info
    STRUCT(ag_clip_event_info), FIELD(name), FIELD(text), FIELD(time), FIELD(end), FIELD(value),
    FIELD(window),
#undef OWNER
#define OWNER ag_node_info
    STRUCT(ag_node_info), FIELD(path), FIELD(description), FIELD(kind), FIELD(layer), FIELD(sub_graph),
    FIELD(speed_variable), FIELD(place), FIELD(slot),
#undef OWNER
#define OWNER ag_option_info
    STRUCT(ag_option_info), FIELD(weight), FIELD(motion),
#undef OWNER
#define OWNER ag_motion_info
    STRUCT(ag_motion_info), FIELD(clip), FIELD(parent), ARRAY(arguments), ARRAY(threshold),
#undef OWNER
#define OWNER ag_transition_info
    STRUCT(ag_transition_info), FIELD(when), FIELD(exit_time), FIELD(until), ARRAY(after), FIELD(duration), FIELD(to),
    FIELD(place), FIELD(every_loop), FIELD(relative_duration),
#undef OWNER
#define OWNER ag_sheet_info
    STRUCT(ag_sheet_info), FIELD(name), FIELD(description), FIELD(meta), FIELD(image), FIELD(width), FIELD(height),
    FIELD(follows),
#undef OWNER
#define OWNER ag_joint_info
    STRUCT(ag_joint_info), FIELD(name), FIELD(parent), FIELD(weights), ARRAY(rest.translation), ARRAY(rest.rotation),
    ARRAY(rest.scale),
#undef OWNER
#define OWNER ag_skin_info
    STRUCT(ag_skin_info), FIELD(name), FIELD(joints), FIELD(joint_count),
#undef OWNER
#define OWNER ag_curve_info
    STRUCT(ag_curve_info), FIELD(name), FIELD(part_names), FIELD(width), FIELD(joint),
#undef OWNER
#define OWNER ag_frame
    STRUCT(ag_frame), PART(root_motion), FIELD(output), FIELD(pose),
#undef OWNER
#define OWNER ag_root_motion
    STRUCT(ag_root_motion), ARRAY(translation), FIELD(turn), ARRAY(rotation),
#undef OWNER
#define OWNER ag_sample
    STRUCT(ag_sample), FIELD(weight), FIELD(time), FIELD(delta), FIELD(layer_weight), FIELD(playback), FIELD(clip),
    FIELD(node), FIELD(layer), FIELD(mirror),
#undef OWNER
#define OWNER ag_event
    STRUCT(ag_event), FIELD(text), FIELD(kind), FIELD(time), FIELD(layer), FIELD(node), FIELD(playback), FIELD(name_id),
    FIELD(clip), FIELD(weight), FIELD(value), FIELD(fade), FIELD(inertial),
#undef OWNER
#define OWNER ag_step
    STRUCT(ag_step), FIELD(kind), FIELD(time), FIELD(layer), FIELD(transition), FIELD(from), FIELD(to),
#undef OWNER
#define OWNER ag_layer_state
    STRUCT(ag_layer_state), FIELD(position), FIELD(played), FIELD(node), FIELD(weight), FIELD(fade_progress),
    FIELD(fading), FIELD(over), FIELD(finished),
#undef OWNER
#define OWNER ag_playback_state
    STRUCT(ag_playback_state), FIELD(position), FIELD(node), FIELD(option), FIELD(slot_clip), FIELD(speed),
    FIELD(weight), FIELD(loops),
#undef OWNER
#define OWNER ag_window_state
    STRUCT(ag_window_state), FIELD(name), FIELD(text), FIELD(value),
#undef OWNER
#define OWNER ag_variable_state
    STRUCT(ag_variable_state), FIELD(value), FIELD(target),
#undef OWNER
#define OWNER ag_sprite
    STRUCT(ag_sprite), PART(source), PART(uv), PART(target), FIELD(frame), FIELD(sheet), FIELD(flip_x), FIELD(flip_y),
    FIELD(rotated), FIELD(opacity), FIELD(weight), FIELD(clip), FIELD(index), FIELD(facing),
#undef OWNER
#define OWNER ag_slice_shape
    STRUCT(ag_slice_shape), PART(rect), ARRAY(point), FIELD(has_point),
#undef OWNER
#define OWNER ag_candidate
    STRUCT(ag_candidate), FIELD(why), FIELD(tests), FIELD(seconds_left), FIELD(test_count), FIELD(reasons),
    FIELD(transition), FIELD(from), FIELD(to),
#undef OWNER
#define OWNER ag_test
    STRUCT(ag_test), FIELD(text), FIELD(left_value), FIELD(right_value), FIELD(left), FIELD(right),
    FIELD(left_call.function), ARRAY(left_call.arguments), FIELD(right_call.function), ARRAY(right_call.arguments),
    FIELD(holds), FIELD(to_blame), FIELD(left_absolute), FIELD(right_absolute),
#undef OWNER
#define OWNER ag_ik_input
    STRUCT(ag_ik_input), FIELD(variable), FIELD(number),
#undef OWNER
#define OWNER ag_ik_info
    STRUCT(ag_ik_info), FIELD(type), FIELD(joint_count), FIELD(leg_count), FIELD(has_pole), PART(target), PART(pole),
#undef OWNER
#define OWNER ag_leg_info
    STRUCT(ag_leg_info), PART(ground),
#undef OWNER
    {NULL, 0, 0, 0}};
// clang-format on

/* A struct's row comes before those of its fields, and a row without a name ends the list. */
EXPORT const layout_row *js_layouts(void) { return rows; }
