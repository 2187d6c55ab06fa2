/* Sorts an animation's tracks into groups, and writes its track blocks as one allocation of just their size. */
#include "model/packer.h"

#include <string.h>

/* Each group costs a pose some time, which counts as this many bytes in each frame. So tracks may take a larger format
 * than they need, to share a group. */
enum { ROTATION_GROUP_COST = 24, VECTOR_GROUP_COST = 12 };
/* How many of the latest timelines are searched for an equal one. */
enum { MOST_TIMELINES_TRIED = 6 };

typedef struct planned_group {
    ag_track_group group;
    ag_shared_times *times;        /* NULL for constants */
    ag_packed_track *const *lanes; /* the 64 of its kind in its track block */
    uint32_t block;
} planned_group;

/* The moving tracks of one kind in one track block, in the order of their joints. */
typedef struct track_run {
    ag_packed_track *tracks[AG_TRACK_BLOCK_JOINTS];
    uint32_t count;
    /* The cheapest way to group the tracks from each on: its cost, and its first group. */
    uint32_t costs[AG_TRACK_BLOCK_JOINTS + 1];
    uint8_t lengths[AG_TRACK_BLOCK_JOINTS], formats[AG_TRACK_BLOCK_JOINTS];
} track_run;

typedef struct block_writer {
    ag_packer *packer;
    planned_group *groups;
    ag_shared_times **timelines; /* those that are stored */
    uint32_t group_count, timeline_count;
    uint8_t *next; /* the first byte that is not written yet */
} block_writer;

/* ---- Planning ---- */

/* A track may take any format whose error is no larger than that of its own. */
static void try_format(track_run *run, uint32_t first, ag_key_format format) {
    const ag_track_kind kind = run->tracks[first]->source->kind;
    const uint32_t frame_bytes = (uint32_t)ag_frame_bytes(format, kind),
                   group_cost = kind == AG_TRACK_ROTATION ? ROTATION_GROUP_COST : VECTOR_GROUP_COST;
    for (uint32_t length = 1; length <= AG_GROUP_TRACKS && first + length <= run->count; length++) {
        const ag_packed_track *track = run->tracks[first + length - 1];
        if (track->times != run->tracks[first]->times || !(track->errors[format] <= track->errors[track->format]))
            return;
        const uint32_t cost = group_cost + length * frame_bytes + run->costs[first + length];
        if (cost > run->costs[first]) continue;
        run->costs[first] = cost;
        run->lengths[first] = (uint8_t)length;
        run->formats[first] = (uint8_t)format;
    }
}

static void divide_run(track_run *run) {
    run->costs[run->count] = 0;
    for (uint32_t first = run->count; first--;) {
        run->costs[first] = UINT32_MAX;
        for (ag_key_format format = run->tracks[first]->format; format <= AG_FORMAT_FLOATS; format++)
            try_format(run, first, format);
    }
}

static bool is_same_timeline(const ag_timeline *a, const ag_timeline *b) {
    return a->count == b->count && a->cubic == b->cubic && !memcmp(a->times, b->times, a->count * sizeof *a->times);
}

/* Sharing saves time as well as memory: sampling searches a timeline only if the group before had another. */
static ag_shared_times *share_or_add_timeline(block_writer *writer, ag_shared_times *times) {
    for (uint32_t i = 0; i < writer->timeline_count && i < MOST_TIMELINES_TRIED; i++) {
        ag_shared_times *other = writer->timelines[writer->timeline_count - 1 - i];
        if (is_same_timeline(&other->timeline, &times->timeline)) return other;
    }
    return writer->timelines[writer->timeline_count++] = times;
}

static void add_to_group(ag_track_group *group, const ag_packed_track *track) {
    group->joints |= ag_joint_bit(track->source->target);
    group->count++;
}

static void plan_kind(block_writer *writer, uint32_t block, ag_track_kind kind) {
    ag_packed_track *const *lanes = writer->packer->lanes + ag_lane_index(block * AG_TRACK_BLOCK_JOINTS, kind);
    const planned_group empty = {{.kind = (uint8_t)kind, .format = AG_FORMAT_FLOATS}, NULL, lanes, block};
    planned_group constants = empty;
    track_run run;
    run.count = 0;
    for (size_t lane = 0; lane < AG_TRACK_BLOCK_JOINTS; lane++) {
        if (lanes[lane] && lanes[lane]->format == AG_FORMAT_CONSTANT) add_to_group(&constants.group, lanes[lane]);
        if (lanes[lane] && lanes[lane]->format > AG_FORMAT_CONSTANT) run.tracks[run.count++] = lanes[lane];
    }
    if (constants.group.count) writer->groups[writer->group_count++] = constants;
    divide_run(&run);
    for (uint32_t first = 0; first < run.count; first += run.lengths[first]) {
        planned_group *plan = &writer->groups[writer->group_count++];
        *plan = empty;
        plan->times = share_or_add_timeline(writer, run.tracks[first]->times);
        plan->group.timeline = &plan->times->timeline;
        plan->group.first = (uint8_t)first;
        plan->group.format = run.formats[first];
        for (uint32_t i = 0; i < run.lengths[first]; i++) add_to_group(&plan->group, run.tracks[first + i]);
    }
}

/* A full group starts on a cache line, since a vector that lies across two takes longer to load. */
static size_t alignment_of(const ag_track_group *group) {
    return group->timeline && group->count == AG_GROUP_TRACKS ? AG_POSE_ALIGNMENT : sizeof(float);
}

/* It includes room to align the data, wherever the allocation starts. */
static uint64_t room_for(const ag_track_group *group) {
    return ag_group_bytes(group) + alignment_of(group) - sizeof(float);
}

static uint64_t count_bytes(const block_writer *writer, uint32_t block_count) {
    uint64_t bytes = (uint64_t)block_count * sizeof(ag_track_block) + (writer->group_count ? AG_GROUP_PADDING : 0);
    for (uint32_t i = 0; i < writer->group_count; i++)
        bytes += sizeof(ag_track_group) + room_for(&writer->groups[i].group);
    for (uint32_t i = 0; i < writer->timeline_count; i++)
        bytes += sizeof(ag_timeline) + (uint64_t)writer->timelines[i]->timeline.count * sizeof(float);
    return bytes;
}

/* ---- Writing ---- */

static void *take(block_writer *writer, size_t size) {
    writer->next += size;
    return writer->next - size;
}

static void write_timelines(block_writer *writer) {
    ag_timeline *stored = take(writer, writer->timeline_count * sizeof *stored);
    for (uint32_t i = 0; i < writer->timeline_count; i++) {
        const size_t size = writer->timelines[i]->timeline.count * sizeof(float);
        stored[i] = writer->timelines[i]->timeline;
        stored[i].times = memcpy(take(writer, size), stored[i].times, size);
        writer->timelines[i]->stored = &stored[i];
    }
}

static void write_track(const ag_track_group *group, uint8_t *data, uint32_t lane, const ag_frame *frames) {
    const uint32_t count = ag_frame_count(group->timeline);
    const ag_track_coding coding =
        ag_fit_coding((ag_key_format)group->format, (ag_track_kind)group->kind, frames, count);
    ag_write_coding(group, data, lane, &coding);
    for (uint32_t i = 0; i < count; i++) ag_write_frame(group, data, lane, i, &coding, frames[i]);
}

/* A spline's quaternions have any length, but a constant is used as it is. */
static const ag_frame *frames_to_write(const ag_packer *packer, const ag_packed_track *track) {
    ag_frame *frames = ag_find_frames(packer, track).items;
    if (track->format == AG_FORMAT_CONSTANT && track->source->kind == AG_TRACK_ROTATION && track->times)
        frames[0] = ag_frame_of(AG_TRACK_ROTATION, ag_normalized(ag_quaternion_of(frames[0].parts)));
    return frames;
}

static ag_track_group write_group(block_writer *writer, const planned_group *plan) {
    ag_track_group group = plan->group;
    uint8_t *data = take(writer, (size_t)room_for(&group));
    data += ag_round_up((uintptr_t)data, alignment_of(&group)) - (uintptr_t)data;
    for (uint32_t place = 0, lane = 0; place < AG_TRACK_BLOCK_JOINTS; place++)
        if (group.joints & ag_joint_bit(place))
            write_track(&group, data, lane++, frames_to_write(writer->packer, plan->lanes[place]));
    group.data = data;
    group.timeline = plan->times ? plan->times->stored : NULL;
    return group;
}

/* The groups must be added in order. */
static void add_to_block(ag_track_block *block, const ag_track_group *group) {
    if (group->timeline) block->moving[group->kind] |= group->joints;
    if (!block->timeline) block->timeline = group->timeline;
    for (size_t kind = group->kind; kind < AG_JOINT_TRACK_KINDS; kind++) block->first_groups[kind + 1]++;
}

static void mark_tracks(const ag_packer *packer, ag_track_block *blocks) {
    for (uint32_t i = 0; i < packer->track_count; i++) {
        const ag_track_source *track = packer->tracks[i].source;
        if (!ag_is_filler(track))
            blocks[track->target / AG_TRACK_BLOCK_JOINTS].track_bits[track->kind] |= ag_joint_bit(track->target);
    }
}

static void write_blocks(block_writer *writer) {
    const ag_packer *packer = writer->packer;
    ag_model *model = packer->builder->model;
    ag_track_block *blocks = take(writer, ag_track_block_count(model) * sizeof *blocks);
    ag_track_group *groups = take(writer, writer->group_count * sizeof *groups);
    write_timelines(writer);
    for (uint32_t block = 0, i = 0; block < ag_track_block_count(model); block++) {
        blocks[block].rest = model->rest + block * (AG_TRACK_BLOCK_JOINTS / AG_BLOCK_JOINTS);
        blocks[block].groups = groups + i;
        for (; i < writer->group_count && writer->groups[i].block == block; i++) {
            groups[i] = write_group(writer, &writer->groups[i]);
            add_to_block(&blocks[block], &groups[i]);
            model->animations[packer->id].changes_scales |= groups[i].kind == AG_TRACK_SCALE;
        }
    }
    mark_tracks(packer, blocks);
}

void ag_write_track_blocks(ag_packer *packer) {
    typedef ag_shared_times *timeline_pointer;
    ag_model_builder *builder = packer->builder;
    const uint32_t block_count = ag_track_block_count(builder->model);
    block_writer writer = {.packer = packer};
    writer.groups = AG_POOL_TAKE(&packer->pool, planned_group, packer->track_count);
    writer.timelines = AG_POOL_TAKE(&packer->pool, timeline_pointer, packer->track_count);
    if (!block_count || ag_build_failed(builder)) return;
    for (uint32_t block = 0; block < block_count; block++)
        for (uint32_t kind = 0; kind < AG_JOINT_TRACK_KINDS; kind++) plan_kind(&writer, block, (ag_track_kind)kind);
    const uint64_t bytes = count_bytes(&writer, block_count);
    if (!ag_within_budget(builder, builder->bytes_taken + bytes)) return;
    void *memory = ag_allocate(builder->reporter->memory, (size_t)bytes);
    if (!memory) return;
    builder->bytes_taken += (size_t)bytes;
    builder->model->animations[packer->id].track_blocks = memory;
    builder->model->animations[packer->id].track_block_bytes = (size_t)bytes;
    writer.next = memset(memory, 0, (size_t)bytes);
    write_blocks(&writer);
}
