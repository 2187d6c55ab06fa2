/* Measures each track's error in each format, and shares the allowance out among the tracks. */
#include "model/packer.h"

/* How much larger an error can be between frames than at them: on a slerp of a quarter turn, and on a cubic. */
#define SLERP_GROWTH 1.09
#define CUBIC_GROWTH 1.64
/* Projected rotations are slerped with a short series. In radians, its error is at most this times the 7th power of the
 * distance between the two quaternions. */
#define SHORT_SLERP_ERROR 0.0017
/* Radians. Root motion adds up a rotation's error with every cycle, so a root's stays within this at any bound. */
#define MAX_ROOT_ERROR 3e-5
/* What a few operations on floats may be off by, as a fraction of their values. */
#define FLOAT_ROUNDING 3e-7
/* A negligible error takes at most this fraction of what an attached thing may stray. */
#define NEGLIGIBLE_OWN_SHARE 0.03

/* A track may take a 256th of the allowance in the first round, and twice as much in each later one. */
enum { ROUNDS = 9 };

bool ag_is_negligible(const ag_packer *packer, const ag_packed_track *track, double error) {
    return ag_levered(error, track->lever) * 2 * packer->longest_chain <= packer->allowance &&
           ag_levered(error, track->own_lever) <= packer->allowance * NEGLIGIBLE_OWN_SHARE && isfinite(error);
}

/* ---- Measuring ---- */

static double distance_between(ag_quaternion a, ag_quaternion b) {
    const ag_quaternion difference = ag_quaternion_plus_scaled(a, b, -1);
    return sqrt(ag_quaternion_dot(difference, difference));
}

static double distance_between_frames(ag_frame a, ag_frame b) {
    return distance_between(ag_quaternion_of(a.parts), ag_quaternion_of(b.parts));
}

/* A lower bound on the length of a spline's quaternions. Normalising divides an error by that. */
static double least_length(const ag_frame *frames, uint32_t count) {
    double least = count > 1 ? INFINITY : 0;
    for (uint32_t first = 0; first + 1 < count; first += AG_CUBIC_FRAMES_PER_KEY) {
        const ag_quaternion direction = ag_normalized(ag_quaternion_of(frames[first + 1].parts));
        double low = INFINITY, high = -INFINITY;
        for (uint32_t i = first; i <= first + AG_CUBIC_FRAMES_PER_KEY; i++) {
            low = ag_min(low, ag_quaternion_dot(direction, ag_quaternion_of(frames[i].parts)));
            high = ag_max(high, ag_quaternion_dot(direction, ag_quaternion_of(frames[i].parts)));
        }
        least = ag_min(least, low - (high - low) * (CUBIC_GROWTH - 1) / 2);
    }
    return least;
}

/* Turns the largest distance at a frame into the largest error at any time. */
static double growth_of(const ag_packed_track *track, ag_frame_list frames) {
    const bool is_cubic = track->times->timeline.cubic;
    if (track->source->kind != AG_TRACK_ROTATION) return is_cubic ? CUBIC_GROWTH : 1;
    if (!is_cubic) return 2 * SLERP_GROWTH;
    const double length = least_length(frames.items, frames.count);
    return length > 0 ? 2 * SLERP_GROWTH * CUBIC_GROWTH / length : INFINITY;
}

/* A spline's quaternions have any length, so they cannot be projected. */
static bool suits(const ag_packed_track *track, ag_key_format format) {
    if (track->source->kind != AG_TRACK_ROTATION) return format != AG_FORMAT_WHOLE_16_BITS;
    return !track->times->timeline.cubic || format == AG_FORMAT_WHOLE_16_BITS;
}

static void measure_rounding(ag_packed_track *track, ag_frame_list frames, double growth) {
    double spread = 0;
    for (uint32_t i = 1; i < frames.count; i++)
        spread = ag_max(spread, distance_between_frames(frames.items[i], frames.items[0]));
    track->errors[AG_FORMAT_CONSTANT] = ag_levered(spread, growth);
    for (ag_key_format format = AG_FORMAT_8_BITS; format < AG_FORMAT_FLOATS; format++) {
        if (!suits(track, format)) continue;
        const ag_track_coding coding = ag_fit_coding(format, track->source->kind, frames.items, frames.count);
        track->errors[format] = ag_levered(ag_coding_error(&coding, frames.items, frames.count), growth);
    }
    track->errors[AG_FORMAT_FLOATS] = 0;
    track->format = AG_FORMAT_FLOATS;
}

/* A track that turns far from one frame to the next thus needs a format that is not projected. */
static void add_slerp_error(ag_packed_track *track, ag_frame_list frames) {
    double longest = 0;
    for (uint32_t i = 1; i < frames.count; i++) {
        const bool is_jump = track->times->timeline.times[i - 1] == track->times->timeline.times[i];
        if (!is_jump) longest = ag_max(longest, distance_between_frames(frames.items[i - 1], frames.items[i]));
    }
    const double cube = longest * longest * longest;
    for (ag_key_format format = AG_FORMAT_8_BITS; format < AG_FORMAT_WHOLE_16_BITS; format++)
        track->errors[format] += SHORT_SLERP_ERROR * cube * cube * longest;
}

static void measure_still_track(const ag_packer *packer, ag_packed_track *track, ag_frame value) {
    const ag_track_kind kind = track->source->kind;
    const ag_quaternion rest = ag_transform_part(&packer->builder->model->joints[track->source->target].rest, kind);
    const double distance = distance_between(ag_quaternion_of(value.parts), rest);
    track->errors[AG_FORMAT_CONSTANT] = track->spread;
    track->errors[AG_FORMAT_REST] = track->spread + (kind == AG_TRACK_ROTATION ? 2 * distance : distance);
    track->format =
        ag_is_negligible(packer, track, track->errors[AG_FORMAT_REST]) ? AG_FORMAT_REST : AG_FORMAT_CONSTANT;
}

/* A root's translations stay exact, and its rotations nearly so, for the sake of root motion. */
static void protect_root(ag_packed_track *track) {
    if (!track->may_be_root || track->source->kind == AG_TRACK_SCALE) return;
    const double limit = track->source->kind == AG_TRACK_ROTATION ? MAX_ROOT_ERROR : 0;
    for (ag_key_format format = AG_FORMAT_CONSTANT; format < AG_FORMAT_FLOATS; format++)
        if (track->errors[format] > limit) track->errors[format] = INFINITY;
}

/* If a format holds the frames as they are, they were rounded to it before. No smaller one is then allowed. */
static void keep_rounding(ag_packed_track *track, ag_frame first_frame, double growth) {
    const ag_quaternion first = ag_quaternion_of(first_frame.parts);
    const double magnitude = sqrt(ag_quaternion_dot(first, first)) * growth + track->errors[AG_FORMAT_CONSTANT];
    ag_key_format exact = AG_FORMAT_8_BITS;
    while (exact < AG_FORMAT_FLOATS && !(track->errors[exact] <= FLOAT_ROUNDING * magnitude)) exact++;
    if (exact == AG_FORMAT_FLOATS || !isfinite(magnitude)) return;
    for (ag_key_format format = AG_FORMAT_CONSTANT; format < exact; format++) track->errors[format] = INFINITY;
}

static void measure(const ag_packer *packer, ag_packed_track *track) {
    for (size_t format = 0; format < AG_FORMAT_COUNT; format++) track->errors[format] = INFINITY;
    const ag_frame_list frames = ag_find_frames(packer, track);
    if (!track->times) {
        measure_still_track(packer, track, frames.items[0]);
        return;
    }
    const double growth = growth_of(track, frames);
    measure_rounding(track, frames, growth);
    if (track->moves && track->errors[AG_FORMAT_CONSTANT] > 0) track->errors[AG_FORMAT_CONSTANT] = INFINITY;
    if (packer->keeps_keys) keep_rounding(track, frames.items[0], growth);
    if (track->source->kind == AG_TRACK_ROTATION && !track->times->timeline.cubic) add_slerp_error(track, frames);
    protect_root(track);
}

/* ---- Choosing ---- */

static double cost_of(const ag_packed_track *track, ag_key_format format) {
    return ag_levered(track->errors[format], track->lever);
}

static double own_cost_of(const ag_packed_track *track, ag_key_format format) {
    return ag_levered(track->errors[format], track->own_lever);
}

static uint64_t bytes_of(const ag_packed_track *track, ag_key_format format) {
    const ag_track_kind kind = track->source->kind;
    return ag_range_bytes(format, kind) +
           (uint64_t)ag_frame_bytes(format, kind) * ag_frame_count(&track->times->timeline);
}

static void shrink(const ag_packer *packer, ag_packed_track *track, double limit) {
    const double room = ag_min(limit, packer->allowance - track->above_sum - track->below_sum);
    for (ag_key_format format = AG_FORMAT_CONSTANT; format < AG_FORMAT_FLOATS; format++)
        if (isfinite(track->errors[format]) && cost_of(track, format) <= room &&
            own_cost_of(track, format) <= packer->allowance && bytes_of(track, format) < bytes_of(track, track->format))
            track->format = format;
}

/* Each track takes the smallest format whose cost is within `limit`, and within what its chains have left. The lowest
 * tracks choose first: a cost down there takes from one chain, and a cost higher up takes from many. */
static void run_round(const ag_packer *packer, double limit) {
    for (uint32_t i = 0; i < packer->track_count; i++) {
        ag_packed_track *track = &packer->tracks[i], *above = track->above;
        track->above_sum = above ? above->above_sum + cost_of(above, above->format) : 0;
        track->below_sum = 0;
    }
    for (uint32_t i = packer->track_count; i--;) {
        ag_packed_track *track = &packer->tracks[i], *above = track->above;
        if (track->times) shrink(packer, track, limit);
        if (above) above->below_sum = ag_max(above->below_sum, track->below_sum + cost_of(track, track->format));
    }
}

void ag_choose_formats(ag_packer *packer) {
    for (uint32_t i = 0; i < packer->track_count; i++) measure(packer, &packer->tracks[i]);
    for (uint32_t round = ROUNDS; round--;) run_round(packer, packer->allowance / (1U << round));
    double error = 0;
    for (uint32_t i = 0; i < packer->track_count; i++) {
        const ag_packed_track *track = &packer->tracks[i];
        error =
            ag_max(error, ag_max(track->below_sum + cost_of(track, track->format), own_cost_of(track, track->format)));
    }
    packer->builder->model->animations[packer->id].accuracy.error += (float)error;
}
