/* Characters that every version of the format has saved still restore, and show the poses of one that was never saved.
 * ANIMGRAPH_STORE_STATES=1 writes the file that the present version lacks. The play must stay as it is. */
#include "character/saved.h"
#include "support/frames.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A file holds the character after the input of every update, each after two bytes with its size. They are from before,
 * during and after an inertial transition, and a smoothing starts in the middle of that. */
enum { STATES = 16, LIFT_UPDATE = 4, SMOOTHING_UPDATE = 7, UPDATES_AFTER = 12 };
#define DT 0.0703125F

static void play_update(ag_character *crane, uint32_t update) {
    ag_instance *instance = ag_character_instance(crane);
    cr_assert_eq(ag_character_advance(crane, DT, NULL), AG_OK);
    if (update == LIFT_UPDATE) ag_fire(instance, ag_find_variable(ag_instance_graph(instance), "lift"));
    if (update != SMOOTHING_UPDATE) return;
    ag_character *fresh = ag_character_create(ag_character_rig(crane), NULL);
    cr_assert_eq(ag_character_smooth(crane, fresh, 0.4F), AG_OK);
    ag_character_destroy(fresh);
}

static ag_character *played_until(const ag_rig *rig, uint32_t last) {
    ag_character *crane = ag_character_create(rig, NULL);
    for (uint32_t update = 1; update <= last; update++) play_update(crane, update);
    return crane;
}

static void store(const ag_rig *rig, const char *path) {
    FILE *file = fopen(path, "wbx");
    if (!file) return;
    for (uint32_t update = 1; update <= STATES; update++) {
        ag_character *crane = played_until(rig, update);
        buffer state = saved_character(crane);
        fputc((int)(state.size & 255), file);
        fputc((int)(state.size >> 8), file);
        fwrite(state.bytes, 1, state.size, file);
        buffer_free(&state);
        ag_character_destroy(crane);
    }
    cr_assert_eq(fclose(file), 0);
}

/* A later release may round differently. */
static bool have_near_poses(ag_character *const pair[2]) {
    ag_frame frames[2];
    for (size_t i = 0; i < 2; i++) cr_assert_eq(ag_character_pose(pair[i], &frames[i]), AG_OK);
    for (size_t joint = 0; joint < frames[0].joint_count; joint++)
        for (size_t i = 0; i < 16; i++)
            if (!(fabsf(frames[0].joints[joint].m[i] - frames[1].joints[joint].m[i]) < 1e-3F)) return false;
    return true;
}

static void check_file(const ag_rig *rig, const char *path) {
    buffer file = buffer_from_file(path);
    const char *at = file.bytes;
    for (uint32_t saved = 1; saved <= STATES; saved++) {
        const size_t size = (unsigned char)at[0] | (size_t)(unsigned char)at[1] << 8;
        ag_character *pair[] = {played_until(rig, saved), ag_character_create(rig, NULL)};
        cr_assert_eq(ag_character_restore(pair[1], at + 2, size, NULL), AG_OK, "%s: update %u", path, saved);
        at += 2 + size;
        for (uint32_t update = saved + 1; update <= saved + UPDATES_AFTER; update++) {
            cr_assert(have_near_poses(pair), "%s: the character of update %u differs before %u", path, saved, update);
            for (size_t i = 0; i < 2; i++) play_update(pair[i], update);
        }
        for (size_t i = 0; i < 2; i++) ag_character_destroy(pair[i]);
    }
    buffer_free(&file);
}

Test(characters, of_every_version_play_on) {
    ag_rig *rig = ag_rig_load_file("tests/compat/stored/crane.json", NULL, NULL);
    cr_assert_not_null(rig);
    for (int version = 1; version <= AG_CHARACTER_VERSION; version++) {
        char path[80];
        snprintf(path, sizeof path, "tests/compat/stored/crane.%d.characters", version);
        if (version == AG_CHARACTER_VERSION && getenv("ANIMGRAPH_STORE_STATES")) store(rig, path);
        cr_assert(!access(path, R_OK), "there is no %s: ANIMGRAPH_STORE_STATES=1 writes it", path);
        check_file(rig, path);
    }
    ag_rig_destroy(rig);
}
