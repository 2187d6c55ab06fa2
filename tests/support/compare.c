/* Compares and hashes outputs, states and sprites. */
#include "support/compare.h"

#include "support/require.h"

#include <string.h>

/* A sample, an event or part of a sprite, without its pointers and padding. */
typedef struct record {
    uint32_t words[12];
} record;

static uint32_t bits_of(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

bool same_bits(float a, float b) { return bits_of(a) == bits_of(b); }

static record sample_record(const ag_sample *sample) {
    return (record){{bits_of(sample->time), bits_of(sample->weight), bits_of(sample->delta),
                     bits_of(sample->layer_weight), sample->playback, sample->clip, sample->node, sample->layer,
                     sample->mirror, sample->once, sample->variant_number, sample->mid_fade}};
}

static record event_record(const ag_event *event) {
    return (record){{(uint32_t)event->kind, bits_of(event->time), event->layer, event->node, event->playback,
                     event->name_id, event->clip, bits_of(event->weight), bits_of(event->value), bits_of(event->fade),
                     event->inertial}};
}

static bool same_record(record a, record b) { return memcmp(a.words, b.words, sizeof a.words) == 0; }

static uint32_t overflow_of(const ag_output *output, size_t index) {
    return ag_overflow(output, index) & ~(uint32_t)AG_OVERFLOW_TRACE;
}

const char *samples_difference(const ag_output *a, size_t index_a, const ag_output *b, size_t index_b) {
    size_t count, other_count;
    const ag_sample *samples = ag_samples(a, index_a, &count), *others = ag_samples(b, index_b, &other_count);
    if (count != other_count) return "the number of samples";
    for (size_t i = 0; i < count; i++) {
        if (!same_bits(samples[i].weight, others[i].weight)) return "a sample's weight";
        if (!same_bits(samples[i].time, others[i].time)) return "a sample's time";
        if (!same_bits(samples[i].delta, others[i].delta)) return "a sample's delta";
        if (!same_record(sample_record(&samples[i]), sample_record(&others[i]))) return "a sample";
    }
    return NULL;
}

const char *output_difference(const ag_output *a, size_t index_a, const ag_output *b, size_t index_b) {
    size_t count, other_count;
    const ag_event *events = ag_events(a, index_a, &count), *others = ag_events(b, index_b, &other_count);
    if (count != other_count) return "the number of events";
    for (size_t i = 0; i < count; i++) {
        if (strcmp(events[i].name, others[i].name) != 0) return "an event's name";
        if (digest_text(0, events[i].text) != digest_text(0, others[i].text)) return "an event's text";
        if (!same_bits(events[i].time, others[i].time)) return "an event's time";
        if (!same_record(event_record(&events[i]), event_record(&others[i]))) return "an event";
    }
    if (overflow_of(a, index_a) != overflow_of(b, index_b)) return "the overflow";
    return samples_difference(a, index_a, b, index_b);
}

buffer packed_state(const ag_instance *instance, const ag_instance *baseline) {
    buffer state = {0};
    size_t size = 0;
    REQUIRE(ag_instance_pack(instance, baseline, NULL, 0, &size) == AG_ERROR_NO_ROOM);
    REQUIRE(size <= ag_max_packed_size(ag_instance_graph(instance)));
    REQUIRE(ag_instance_pack(instance, baseline, buffer_extend(&state, size), size, &size) == AG_OK);
    REQUIRE(size == state.size);
    return state;
}

bool same_root_motion(const ag_root_motion *a, const ag_root_motion *b) {
    return digest_words(0, a, sizeof *a) == digest_words(0, b, sizeof *b);
}

buffer saved_state(const ag_instance *instance) {
    size_t needed = 0, written = 0;
    REQUIRE(ag_instance_save(instance, NULL, 0, &needed) == AG_ERROR_NO_ROOM);
    buffer state = {0};
    REQUIRE(ag_instance_save(instance, buffer_extend(&state, needed), needed, &written) == AG_OK);
    REQUIRE(written == needed);
    return state;
}

const char *state_difference(const ag_instance *a, const ag_instance *b) {
    buffer first = saved_state(a), second = saved_state(b);
    const bool same = first.size == second.size && memcmp(first.bytes, second.bytes, first.size) == 0;
    buffer_free(&first);
    buffer_free(&second);
    return same ? NULL : "the saved state";
}

uint64_t digest_number(uint64_t digest, uint64_t number) {
    digest = ((digest ^ number) + 1) * 0x9E3779B97F4A7C15U;
    return digest ^ digest >> 32;
}

uint64_t digest_double(uint64_t digest, const double *number) {
    uint64_t bits;
    memcpy(&bits, number, sizeof bits);
    return digest_number(digest, bits);
}

uint64_t digest_bytes(uint64_t digest, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) digest = digest_number(digest, (unsigned char)bytes[i]);
    return digest_number(digest, size);
}

uint64_t digest_text(uint64_t digest, const char *text) { return digest_bytes(digest, text, text ? strlen(text) : 0); }

uint64_t digest_words(uint64_t digest, const void *words, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        digest = digest_number(digest, word);
    }
    return digest;
}

static uint64_t fold(uint64_t digest, record folded) { return digest_words(digest, folded.words, sizeof folded.words); }

uint64_t digest_output(uint64_t digest, const ag_output *output, size_t index) {
    size_t sample_count, event_count;
    const ag_sample *samples = ag_samples(output, index, &sample_count);
    const ag_event *events = ag_events(output, index, &event_count);
    for (size_t i = 0; i < sample_count; i++) digest = fold(digest, sample_record(&samples[i]));
    for (size_t i = 0; i < event_count; i++) digest = fold(digest, event_record(&events[i]));
    return fold(digest, (record){{(uint32_t)sample_count, (uint32_t)event_count, overflow_of(output, index)}});
}

uint64_t digest_sprite(uint64_t digest, const ag_sprite *it) {
    const ag_rect from = it->source, to = it->target;
    const uint32_t turns = (it->flip_x ? 1U : 0) | (it->flip_y ? 2U : 0) | (it->rotated ? 4U : 0);
    digest = fold(digest, (record){{bits_of(from.x), bits_of(from.y), bits_of(from.width), bits_of(from.height),
                                    bits_of(to.x), bits_of(to.y), bits_of(to.width), bits_of(to.height), turns}});
    digest = fold(digest,
                  (record){{bits_of(it->uv.left), bits_of(it->uv.top), bits_of(it->uv.right), bits_of(it->uv.bottom)}});
    ag_corner corners[4];
    ag_sprite_corners(it, corners);
    const ag_uv_transform transform = ag_sprite_uv_transform(it);
    digest = digest_words(digest_words(digest, corners, sizeof corners), &transform, sizeof transform);
    return fold(digest, (record){{it->frame, it->sheet, bits_of(it->opacity), bits_of(it->weight), it->clip, it->index,
                                  it->facing}});
}

bool same_sprite(const ag_sprite *a, const ag_sprite *b) { return digest_sprite(0, a) == digest_sprite(0, b); }

uint64_t digest_sprites(uint64_t digest, const ag_instance *instance, const ag_output *output, size_t index) {
    size_t count;
    for (const ag_sample *sample = ag_samples(output, index, &count); count--; sample++) {
        ag_sprite sprite;
        const ag_status status = ag_sample_sprite(instance, sample, &sprite);
        REQUIRE(status == AG_OK || status == AG_ERROR_WRONG_TYPE);
        if (status == AG_OK) digest = digest_sprite(digest, &sprite);
    }
    return digest;
}
