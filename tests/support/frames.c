#include "support/frames.h"

#include "support/require.h"

#include <string.h>

buffer saved_character(const ag_character *saved) {
    buffer state = {0};
    size_t size = 0;
    REQUIRE(ag_character_save(saved, NULL, 0, &size) == AG_ERROR_NO_ROOM);
    REQUIRE(ag_character_save(saved, buffer_extend(&state, size), size, &state.size) == AG_OK);
    REQUIRE(state.size == size);
    return state;
}

buffer packed_character(const ag_character *packed, const ag_character *baseline) {
    buffer state = {0};
    size_t size = 0;
    REQUIRE(ag_character_pack(packed, baseline, NULL, 0, &size) == AG_ERROR_NO_ROOM);
    REQUIRE(size <= ag_character_max_packed_size(ag_character_rig(packed)));
    REQUIRE(ag_character_pack(packed, baseline, buffer_extend(&state, size), size, &state.size) == AG_OK);
    REQUIRE(state.size == size);
    return state;
}

bool same_character(const ag_character *a, const ag_character *b) {
    buffer first = saved_character(a), second = saved_character(b);
    const bool is_same = first.size == second.size && !memcmp(first.bytes, second.bytes, first.size);
    buffer_free(&first);
    buffer_free(&second);
    return is_same;
}

uint64_t digest_frame_update(uint64_t digest, const ag_frame *frame) {
    return digest_output(digest_words(digest, &frame->root_motion, sizeof frame->root_motion), frame->output, 0);
}

uint64_t digest_frame_pose(uint64_t digest, const ag_model *model, const ag_frame *frame) {
    digest = digest_words(digest, frame->joints, frame->joint_count * sizeof(ag_matrix));
    for (size_t i = 0; i < frame->skin_count; i++)
        digest = digest_words(digest, frame->skins[i].matrices, frame->skins[i].count * sizeof(ag_matrix));
    ag_curve_info curve;
    for (ag_curve id = 0; ag_describe_curve(model, id, &curve) == AG_OK; id++)
        digest = digest_words(digest, frame->curves[id], curve.width * sizeof(float));
    return digest;
}
