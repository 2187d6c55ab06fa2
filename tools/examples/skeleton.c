/* A 3D character from a graph and a .glb: each frame gives joints, skinning matrices and root motion. */
#include <animgraph/character.h>
#include <math.h>
#include <stdio.h>

enum { FRAMES_A_SECOND = 60 };

typedef struct figure {
    ag_rig *rig;
    ag_character *character;
    ag_instance *instance; /* the character's, for its variables */
    ag_frame frame;
    float x, z, heading; /* in the world */
} figure;

static bool load(figure *hero) {
    ag_report *report = NULL;
    hero->rig = ag_rig_load_file("graphs/mannequin.json", NULL, &report);
    fputs(ag_report_text(report), stderr);
    ag_report_destroy(report);
    hero->character = ag_character_create(hero->rig, NULL);
    hero->instance = ag_character_instance(hero->character);
    return ag_character_pose(hero->character, &hero->frame) == AG_OK; /* it can be drawn before its first update */
}

/* Root motion is along the character's own axes. A game would give it to its physics. */
static bool animate(figure *hero, float dt) {
    if (ag_character_update(hero->character, dt, &hero->frame) != AG_OK) return false;
    const ag_root_motion motion = hero->frame.root_motion;
    const float sine = sinf(hero->heading), cosine = cosf(hero->heading);
    hero->x += cosine * motion.translation[0] + sine * motion.translation[2];
    hero->z += cosine * motion.translation[2] - sine * motion.translation[0];
    hero->heading += motion.turn;
    return true;
}

static bool play(figure *hero, float seconds) {
    for (long frame = lroundf(seconds * FRAMES_A_SECOND); frame > 0; frame--)
        if (!animate(hero, 1.0F / FRAMES_A_SECOND)) return false;
    return true;
}

static ag_variable variable(const figure *hero, const char *name) {
    return ag_find_variable(ag_rig_graph(hero->rig), name);
}

static float height_of(const figure *hero, const char *joint) {
    return hero->frame.joints[ag_find_joint(ag_rig_model(hero->rig), joint)].m[13];
}

/* What a vertex shader does, here for a point of the mesh that one joint holds: under the left ankle. */
static void find_sole(const figure *hero, float sole[3]) {
    const float at_rest[3] = {0.1F, 0, 0};
    const ag_joint foot = ag_find_joint(ag_rig_model(hero->rig), "foot.L");
    ag_skin_info skin = {0};
    ag_describe_skin(ag_rig_model(hero->rig), 0, &skin);
    for (uint32_t i = 0; i < skin.joint_count; i++) {
        const float *m = hero->frame.skinning.matrices[i].m;
        for (int k = 0; k < 3 && skin.joints[i] == foot; k++)
            sole[k] = m[k] * at_rest[0] + m[4 + k] * at_rest[1] + m[8 + k] * at_rest[2] + m[12 + k];
    }
}

static bool check(const char *what, float found, float wanted) {
    printf("%s: %.2f\n", what, fabsf(found) < 0.005F ? 0 : found);
    return fabsf(found - wanted) < 0.01F;
}

/* The left foot is down for the first 0.6 s of a stride. */
static bool walk(figure *hero) {
    float early[3] = {0, 1, 0}, late[3] = {0, 1, 0};
    ag_snap_float(hero->instance, variable(hero, "speed"), 1.2F);
    if (!play(hero, 0.1F)) return false;
    find_sole(hero, early);
    const float planted = hero->z + early[2];
    if (!play(hero, 0.4F)) return false;
    find_sole(hero, late);
    return check("Height of the planted sole", late[1], 0) &&
           check("Metres that it slid", hero->z + late[2] - planted, 0) && play(hero, 2.5F) &&
           check("Metres walked in 3 s", hero->z, 3.6F);
}

static bool turn_and_run(figure *hero) {
    ag_fire(hero->instance, variable(hero, "turn"));
    ag_snap_float(hero->instance, variable(hero, "speed"), 4);
    if (!play(hero, 1) || !check("Radians turned", hero->heading, 1.571F)) return false;
    const float start = hero->x;
    return play(hero, 1.5F) && check("Metres run to the left in 1.5 s", hero->x - start, 6);
}

static bool wave(figure *hero) {
    ag_set_float(hero->instance, variable(hero, "speed"), 0);
    ag_set_float(hero->instance, variable(hero, "tired"), 1);
    ag_fire(hero->instance, variable(hero, "wave"));
    if (!play(hero, 0.75F)) return false;
    printf("The right hand waves at %.2f m, and the left hangs at %.2f m\n", height_of(hero, "hand.R"),
           height_of(hero, "hand.L"));
    return height_of(hero, "hand.R") > height_of(hero, "head") && height_of(hero, "hand.L") < height_of(hero, "chest");
}

int main(void) {
    figure hero = {0};
    const bool played = load(&hero) && walk(&hero) && turn_and_run(&hero) && wave(&hero);
    ag_character_destroy(hero.character);
    ag_rig_destroy(hero.rig);
    return played ? 0 : 1;
}
