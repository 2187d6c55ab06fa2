/* Turns a track's frames into the numbers of a group, and back. pose/wide_sample.h reads many tracks at once. */
#include "model/track_groups.h"

/* A float holds the product of two such values. */
#define MAX_FRAME_VALUE 1e17
/* A step is never 0, so that it has a sign, and never so small that the kernels would meet a denormal. */
#define MIN_STEP 1e-20F

/* ---- Frames and numbers ---- */

ag_frame ag_frame_of(ag_track_kind kind, ag_quaternion value) {
    if (kind == AG_TRACK_ROTATION) value = ag_without_specks(value);
    const double parts[] = {value.xyz.x, value.xyz.y, value.xyz.z, value.w};
    ag_frame frame;
    for (size_t i = 0; i < 4; i++) frame.parts[i] = (float)ag_clamp(parts[i], -MAX_FRAME_VALUE, MAX_FRAME_VALUE);
    return frame;
}

static uint32_t largest_number(ag_key_format format, size_t row) {
    if (format == AG_FORMAT_11_BITS) return row < 2 ? (1U << AG_FIELD_BITS) - 1 : UINT32_MAX >> 2 * AG_FIELD_BITS;
    return format == AG_FORMAT_8_BITS ? UINT8_MAX : UINT16_MAX;
}

static ag_track_coding blank_coding(ag_key_format format, ag_track_kind kind) {
    const size_t parts = ag_stored_parts(format, kind);
    return (ag_track_coding){
        .format = format, .part_count = parts, .is_projected = kind == AG_TRACK_ROTATION && parts == 3};
}

/* The parts that are stored for a frame. `sign` is that of the pole that it is projected towards. */
static ag_frame project(const ag_track_coding *coding, float sign, ag_frame frame) {
    if (!coding->is_projected) return frame;
    const float scale = 0.5F / ag_max_float(1 + sign * frame.parts[3], FLT_EPSILON);
    return (ag_frame){{frame.parts[0] * scale, frame.parts[1] * scale, frame.parts[2] * scale}};
}

static float sign_of(const ag_track_coding *coding) { return coding->steps[0] < 0 ? -1 : 1; }

static float choose_sign(const ag_frame *frames, uint32_t count) {
    float low = 1, high = -1;
    for (uint32_t i = 0; i < count; i++) {
        low = ag_min_float(low, frames[i].parts[3]);
        high = ag_max_float(high, frames[i].parts[3]);
    }
    return low + high < 0 ? -1 : 1;
}

ag_track_coding ag_fit_coding(ag_key_format format, ag_track_kind kind, const ag_frame *frames, uint32_t count) {
    ag_track_coding coding = blank_coding(format, kind);
    if (format == AG_FORMAT_FLOATS) return coding;
    const float sign = coding.is_projected ? choose_sign(frames, count) : 1;
    ag_frame low = project(&coding, sign, frames[0]), high = low;
    for (uint32_t i = 1; i < count; i++) {
        const ag_frame stored = project(&coding, sign, frames[i]);
        for (size_t part = 0; part < 4; part++) {
            low.parts[part] = ag_min_float(low.parts[part], stored.parts[part]);
            high.parts[part] = ag_max_float(high.parts[part], stored.parts[part]);
        }
    }
    for (size_t part = 0; part < coding.part_count; part++) {
        coding.bases[part] = low.parts[part];
        coding.steps[part] =
            ag_max_float((high.parts[part] - low.parts[part]) / (float)largest_number(format, part), MIN_STEP);
    }
    if (sign < 0) {
        coding.bases[0] = high.parts[0];
        coding.steps[0] = -coding.steps[0];
    }
    return coding;
}

static void encode(const ag_track_coding *coding, ag_frame frame, uint32_t numbers[4]) {
    const ag_frame stored = project(coding, sign_of(coding), frame);
    for (size_t part = 0; part < coding->part_count; part++) {
        const float steps = (stored.parts[part] - coding->bases[part]) / coding->steps[part];
        numbers[part] = (uint32_t)ag_min_float(steps + 0.5F, (float)largest_number(coding->format, part));
    }
}

/* Up to the parts, it rounds as the kernels do. */
static ag_quaternion decode(const ag_track_coding *coding, const uint32_t numbers[4]) {
    float parts[4] = {0};
    for (size_t part = 0; part < coding->part_count; part++)
        parts[part] = (float)numbers[part] * coding->steps[part] + coding->bases[part];
    ag_quaternion value = ag_quaternion_of(parts);
    if (!coding->is_projected) return value;
    const double square = ag_dot(value.xyz, value.xyz);
    value.w = sign_of(coding) * (0.25 - square);
    return ag_quaternion_scaled(value, 1 / (0.25 + square));
}

double ag_coding_error(const ag_track_coding *coding, const ag_frame *frames, uint32_t count) {
    double largest_square = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t numbers[4] = {0};
        encode(coding, frames[i], numbers);
        const ag_quaternion difference =
            ag_quaternion_plus_scaled(decode(coding, numbers), ag_quaternion_of(frames[i].parts), -1);
        largest_square = ag_max(largest_square, ag_quaternion_dot(difference, difference));
    }
    return sqrt(largest_square);
}

/* ---- A group's data ---- */

static size_t parts_of(const ag_track_group *group) {
    return ag_stored_parts((ag_key_format)group->format, (ag_track_kind)group->kind);
}

static size_t frame_offset(const ag_track_group *group, size_t index) {
    return ag_frame_offset((ag_key_format)group->format, (ag_track_kind)group->kind, group->count, index);
}

uint64_t ag_group_bytes(const ag_track_group *group) {
    const uint64_t frame_bytes = frame_offset(group, 1) - frame_offset(group, 0);
    return (frame_offset(group, 0) + frame_bytes * ag_frame_count(group->timeline) + 3) / 4 * 4;
}

void ag_write_coding(const ag_track_group *group, uint8_t *data, uint32_t lane, const ag_track_coding *coding) {
    float *ranges = (float *)data + lane;
    for (size_t row = 0; group->format != AG_FORMAT_FLOATS && row < parts_of(group); row++) {
        ranges[row * group->count] = coding->steps[row];
        ranges[(parts_of(group) + row) * group->count] = coding->bases[row];
    }
}

static ag_track_coding read_coding(const ag_track_group *group, uint32_t lane) {
    ag_track_coding coding = blank_coding((ag_key_format)group->format, (ag_track_kind)group->kind);
    const float *ranges = (const float *)group->data + lane;
    for (size_t row = 0; row < parts_of(group); row++) {
        coding.steps[row] = ranges[row * group->count];
        coding.bases[row] = ranges[(parts_of(group) + row) * group->count];
    }
    return coding;
}

void ag_write_frame(const ag_track_group *group, uint8_t *data, uint32_t lane, size_t index,
                    const ag_track_coding *coding, ag_frame frame) {
    void *rows = data + frame_offset(group, index);
    uint32_t numbers[4] = {0};
    if (group->format != AG_FORMAT_FLOATS) encode(coding, frame, numbers);
    for (size_t row = 0, at = lane; row < parts_of(group); row++, at += group->count) {
        switch (group->format) {
        case AG_FORMAT_FLOATS: ((float *)rows)[at] = frame.parts[row]; break;
        case AG_FORMAT_8_BITS: ((uint8_t *)rows)[at] = (uint8_t)numbers[row]; break;
        case AG_FORMAT_11_BITS: ((uint32_t *)rows)[lane] |= numbers[row] << row * AG_FIELD_BITS; break;
        default: ((uint16_t *)rows)[at] = (uint16_t)numbers[row];
        }
    }
}

static uint32_t read_number(const ag_track_group *group, const void *rows, uint32_t lane, size_t row) {
    if (group->format == AG_FORMAT_11_BITS)
        return ((const uint32_t *)rows)[lane] >> row * AG_FIELD_BITS & largest_number(AG_FORMAT_11_BITS, row);
    const size_t at = row * group->count + lane;
    return group->format == AG_FORMAT_8_BITS ? ((const uint8_t *)rows)[at] : ((const uint16_t *)rows)[at];
}

ag_quaternion ag_read_frame(const ag_track_group *group, uint32_t lane, size_t index) {
    AG_ASSERT(lane < group->count && index < ag_frame_count(group->timeline));
    const void *rows = group->data + frame_offset(group, index);
    if (group->format == AG_FORMAT_FLOATS) {
        float parts[4] = {0};
        for (size_t row = 0; row < parts_of(group); row++)
            parts[row] = ((const float *)rows)[row * group->count + lane];
        return ag_quaternion_of(parts);
    }
    uint32_t numbers[4] = {0};
    for (size_t row = 0; row < parts_of(group); row++) numbers[row] = read_number(group, rows, lane, row);
    const ag_track_coding coding = read_coding(group, lane);
    return decode(&coding, numbers);
}

const ag_track_group *ag_find_group(const ag_track_block *track_blocks, ag_joint joint, ag_track_kind kind) {
    const ag_track_block *block = &track_blocks[joint / AG_TRACK_BLOCK_JOINTS];
    for (uint32_t i = block->first_groups[kind + 1]; i-- > block->first_groups[kind];)
        if (block->groups[i].joints & ag_joint_bit(joint)) return &block->groups[i];
    return NULL;
}

uint32_t ag_lane_in_group(const ag_track_group *group, ag_joint joint) {
    AG_ASSERT(group->joints & ag_joint_bit(joint));
    uint32_t lane = 0;
    for (uint64_t before = group->joints & (ag_joint_bit(joint) - 1); before; before &= before - 1) lane++;
    return lane;
}
