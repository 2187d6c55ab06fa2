/* Samples a model's animations as channels whose differences can be compared: each joint's translation, rotation and
 * scale, and each number of a curve. */
#ifndef IMPORT_LOOPING_SAMPLER_H
#define IMPORT_LOOPING_SAMPLER_H

#include "import/formats/job.h"

enum { CHANNEL_TRANSLATION, CHANNEL_ROTATION, CHANNEL_SCALE, CHANNELS_OF_A_JOINT };

/* A run of a snapshot's numbers. A distance of 1 in it is about a radian, the skeleton's size, a doubled scale or a
 * whole morph target. */
typedef struct channel {
    uint32_t first, width;
} channel;

typedef struct sampler {
    const ag_model *model;
    uint32_t joint_count;
    uint32_t channel_count; /* CHANNELS_OF_A_JOINT for each joint, and then the curves' */
    uint32_t number_count;  /* of a snapshot */
    ag_joint *parents;      /* for each joint; AG_NONE for a root */
    ag_pose *pose;
    ag_matrix *matrices;   /* in model space, at the time that was sampled last */
    float *curve_values;   /* room for the widest curve */
    double *parent_scales; /* for each joint: the length in model space of a unit of its translation, at rest */
    double skeleton_size;  /* in model space; 0 if all joints rest at one point */
} sampler;

/* The joint that carries a character over the ground, and its model matrix at the start of an animation. */
typedef struct carrier {
    ag_joint joint;
    ag_matrix start;
} carrier;

sampler start_sampler(import_job *job, const ag_model *model);
channel channel_at(const sampler *it, uint32_t index);
/* The model matrices of a pose. They last until the next call. */
const ag_matrix *sample_matrices(sampler *it, ag_animation animation, double seconds);
/* Writes `number_count` numbers. Joints are relative to their parents. With a carrier they are in model space instead,
 * less the carrier's travel over the ground and its turn about +Y. */
void take_snapshot(sampler *it, ag_animation animation, double seconds, const carrier *body, double *snapshot);

#endif
