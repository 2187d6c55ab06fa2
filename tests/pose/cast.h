/* Two generated humanoids: an actor whose walk is retargeted to a puppet. Suites have `.fini = dismiss_cast`. */
#ifndef TESTS_POSE_CAST_H
#define TESTS_POSE_CAST_H

#include "pose/fixture.h"
#include "support/humanoid.h"

typedef struct figure {
    humanoid *made;
    ag_model *model;
    ag_matrix matrices[MOST_HUMANOID_JOINTS]; /* of the last pose */
} figure;

/* The puppet's model is the combined one. It has the actor's "walk" and none of its own. */
extern figure actor, puppet;
extern ag_report *cast_report;
extern const char *cast_root; /* the combination's root joint */

/* Their arrays may be changed before the next step. */
void design_cast(humanoid_design source, humanoid_design target);
/* Returns whether the two could be combined. The library's `model` is filled in. */
bool try_combining_cast(ag_library library);
void combine_cast(void);
void dismiss_cast(void);

void pose_cast(double time);
/* These are in the design's axes and in metres. The rotation is that from the T-pose. */
ag_vector position_of_part(const figure *who, uint32_t part);
ag_quaternion rotation_of_part(const figure *who, uint32_t part);
/* Degrees between the actor's and the puppet's, in the last pose. */
double bone_error(uint32_t from, uint32_t to);
double rotation_error(uint32_t part);
/* The largest for the upper and lower bones of the arms and legs, over the whole walk. */
double worst_limb_error(void);

#define assert_report_has(text) cr_assert(strstr(ag_report_text(cast_report), text), "%s", ag_report_text(cast_report))
#define assert_report_lacks(text) \
    cr_assert(!strstr(ag_report_text(cast_report), text), "%s", ag_report_text(cast_report))

#endif
