/* Which animations of a glTF model are marked as one-shots. */
#include "imported.h"

TestSuite(looping, .fini = forget);

enum { ROOT, HIPS, LEG, FACE, FOOT_TARGET };
enum { FRAMES = 30 }; /* in a second */

#define FULL_TURN 6.283185307179586

typedef double (*curve)(double seconds);

/* `path` is glTF's. A translation or a rotation follows the curve along or about `axis`. */
typedef struct track {
    unsigned node;
    const char *path;
    unsigned axis;
    curve value;
} track;

static double swing(double seconds) { return 0.8 * sin(FULL_TURN * seconds); }
static double ramp(double seconds) { return seconds; }
static double spin(double seconds) { return FULL_TURN * seconds; }
static double pulse(double seconds) { return 1 - fabs(2 * seconds - 1); }
static double creep(double seconds) { return 0.01 * seconds; }
static double nod(double seconds) { return 0.1 * seconds; }
static double still(double seconds) { return (void)seconds, 0.5; }

static unsigned width_of(const track *it) {
    return !strcmp(it->path, "weights") ? 1 : !strcmp(it->path, "rotation") ? 4 : 3;
}

static void add_key(buffer *data, const track *it, double seconds) {
    const double value = it->value(seconds);
    float numbers[4] = {0, 0, 0, (float)cos(value / 2)};
    numbers[it->axis] = (float)(width_of(it) == 4 ? sin(value / 2) : value);
    buffer_append(data, (const char *)numbers, width_of(it) * sizeof(float));
}

/* Accessor 0 has the times, and each track has the next. */
static void add_accessors(buffer *json, buffer *data, unsigned keys, const track *tracks, size_t count) {
    for (unsigned key = 0; key < keys; key++)
        buffer_append(data, (const char *)&(float){(float)key / FRAMES}, sizeof(float));
    buffer_printf(json, "accessors:[{bufferView:0,componentType:5126,type:'SCALAR',count:%u}", keys);
    for (const track *it = tracks; it < tracks + count; it++) {
        const char *type = width_of(it) == 1 ? "SCALAR" : width_of(it) == 3 ? "VEC3" : "VEC4";
        buffer_printf(json, ",{bufferView:0,byteOffset:%zu,componentType:5126,type:'%s',count:%u}", data->size, type,
                      keys);
        for (unsigned key = 0; key < keys; key++) add_key(data, it, (double)key / FRAMES);
    }
    buffer_printf(json, "],bufferViews:[{buffer:0,byteLength:%zu}],buffers:[{uri:'keys.bin',byteLength:%zu}],",
                  data->size, data->size);
}

/* Imports a small figure with one animation, whose keys lie a frame apart. */
static void import_animation(unsigned keys, const track *tracks, size_t count) {
    buffer json = {0}, data = {0};
    buffer_printf(&json, "{\"asset\":{version:'2.0'},meshes:[{weights:[0],primitives:[{attributes:{},targets:[{}]}]}],"
                         "nodes:[{children:[1]},{translation:[0,1,0],children:[2,3]},{translation:[0,-0.5,0]},"
                         "{translation:[0,0.7,0],mesh:0},{}],");
    add_accessors(&json, &data, keys, tracks, count);
    buffer_printf(&json, "animations:[{name:'a',samplers:[");
    for (size_t i = 0; i < count; i++) buffer_printf(&json, "{input:0,output:%zu},", i + 1);
    buffer_printf(&json, "],channels:[");
    for (size_t i = 0; i < count; i++)
        buffer_printf(&json, "{sampler:%zu,target:{node:%u,path:'%s'}},", i, tracks[i].node, tracks[i].path);
    buffer_printf(&json, "]}]}");
    add_to_disk((file){"keys.bin", data.bytes, data.size});
    import_all(named("figure.gltf", json.bytes));
    buffer_free(&json);
    buffer_free(&data);
    assert_silent();
}

#define IMPORT(keys, ...) import_animation(keys, (track[]){__VA_ARGS__}, COUNT(((track[]){__VA_ARGS__})))
#define WALKING_LEG \
    { LEG, "rotation", 0, swing }
#define assert_loops() assert_not_written("'loop'")
#define assert_one_shot() assert_written("'clips':{'a':{'loop':false}}")

Test(looping, a_cycle_loops_and_is_the_entry) {
    IMPORT(FRAMES + 1, WALKING_LEG);
    assert_loops();
    assert_written("'transitions':[{'from':'entry','to':'a'}]");
}

Test(looping, a_cycle_without_its_closing_frame_loops) {
    IMPORT(FRAMES, WALKING_LEG);
    assert_loops();
}

Test(looping, a_cycle_that_is_cut_short_does_not) {
    IMPORT(FRAMES * 3 / 4, WALKING_LEG);
    assert_one_shot();
}

Test(looping, a_full_turn_loops_though_its_quaternion_changes_sign) {
    IMPORT(FRAMES + 1, {LEG, "rotation", 2, spin});
    assert_loops();
}

Test(looping, a_single_key_is_no_one_shot) {
    IMPORT(1, {LEG, "rotation", 0, still});
    assert_loops();
}

Test(looping, a_small_movement_alone_counts) {
    IMPORT(FRAMES + 1, {FACE, "rotation", 0, nod});
    assert_one_shot();
}

Test(looping, a_slight_drift_in_a_large_movement_does_not_count) {
    IMPORT(FRAMES + 1, WALKING_LEG, {FACE, "rotation", 0, creep});
    assert_loops();
}

Test(looping, a_cycle_with_root_motion_loops) {
    IMPORT(FRAMES + 1, WALKING_LEG, {ROOT, "translation", 2, ramp});
    assert_loops();
}

Test(looping, the_hips_may_travel_and_turn_with_a_target_beside_them) {
    IMPORT(FRAMES, WALKING_LEG, {HIPS, "translation", 2, ramp}, {HIPS, "rotation", 1, ramp},
           {FOOT_TARGET, "translation", 2, ramp});
    assert_loops();
}

Test(looping, travel_does_not_hide_a_changed_pose) {
    IMPORT(FRAMES + 1, {LEG, "rotation", 0, ramp}, {ROOT, "translation", 2, ramp});
    assert_one_shot();
}

Test(looping, a_change_of_height_is_no_root_motion) {
    IMPORT(FRAMES + 1, WALKING_LEG, {HIPS, "translation", 1, ramp});
    assert_one_shot();
}

Test(looping, a_turn_on_the_spot_plays_once) {
    IMPORT(FRAMES + 1, WALKING_LEG, {ROOT, "rotation", 1, ramp});
    assert_one_shot();
}

Test(looping, a_thing_that_only_slides_plays_once) {
    IMPORT(FRAMES + 1, {ROOT, "translation", 0, ramp});
    assert_one_shot();
}

Test(looping, a_change_of_scale_plays_once) {
    IMPORT(FRAMES + 1, {FACE, "scale", 0, ramp});
    assert_one_shot();
}

Test(looping, a_morph_weight_that_stays_changed_plays_once) {
    IMPORT(FRAMES + 1, {FACE, "weights", 0, ramp});
    assert_one_shot();
}

Test(looping, a_morph_weight_that_returns_loops) {
    IMPORT(FRAMES + 1, {FACE, "weights", 0, pulse});
    assert_loops();
}
