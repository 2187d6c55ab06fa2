/* The stack that calls take, C library included, stays within the bounds of docs/guarantees.md. The stack is painted
 * before each call, and afterwards searched for the deepest byte that changed. */
#include "support/frames.h"
#include "support/golden.h"
#include "support/random_model.h"

#include <string.h>

#if IS_SANITIZED || defined(__SANITIZE_THREAD__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

enum { KIB = 1024, PAINTED = 128 * KIB, PAINT = 0xA5, SKIPPED = 77, GRAPHS = 14, FRAMES = 8 };
/* The format's limits on nesting. */
enum { SUB_GRAPHS = 8, TREES = 16, CONDITION = 64, JSON = 64 };

#if defined(__OPTIMIZE__)
enum { ALLOWANCE = 0 };
#else
enum { ALLOWANCE = 16 * KIB };
#endif

typedef struct call {
    const char *name;
    size_t bound, most;
} call;

enum { LOAD, UPDATE, RESTORE, EXPLAIN, POSE };
static call calls[] = {[LOAD] = {"load", 48 * KIB, 0},
                       [UPDATE] = {"update", 8 * KIB, 0},
                       [RESTORE] = {"save and restore", 8 * KIB, 0},
                       [EXPLAIN] = {"explain", 8 * KIB, 0},
                       [POSE] = {"pose", 8 * KIB, 0}};

/* Records how much stack has been used below the caller's frame since the last call, and paints it again. */
AG_NOINLINE static void measure_stack(call *it) {
    uint64_t room[PAINTED / sizeof(uint64_t)], *area = room;
    __asm__ __volatile__("" : "+r"(area) : : "memory"); /* to the compiler, this has filled it */
    size_t clean = it ? 32 : 0; /* this frame may lie a little lower than the last, if arguments are still pushed */
    while (it && clean < COUNT(room) && area[clean] == PAINT * (UINT64_MAX / 0xFF)) clean++;
    const size_t used = sizeof room - clean * sizeof *room;
    if (it && used > it->most) it->most = used;
    /* A call of memset could leave its traces in the paint. */
    for (volatile uint64_t *at = area + clean; at < area + COUNT(room); at++) *at = PAINT * (UINT64_MAX / 0xFF);
}

#define MEASURE(kind, statement)     \
    do {                             \
        measure_stack(NULL);         \
        statement;                   \
        measure_stack(&calls[kind]); \
    } while (0)

/* Nests from `depth` down to the limit. printf and strtod need the most stack for very large and very small numbers. */
static void write_meta(buffer *text, unsigned depth) {
    buffer_printf(text, "meta: ");
    buffer_repeat(text, "{ a: ", JSON - depth - 1);
    buffer_printf(text, "[3.3333333333333333333333333333333333333333333e38, 4.9406564584124654417656879286822e-324]");
    buffer_repeat(text, " }", JSON - depth - 1);
}

static void write_trees(buffer *text, unsigned depth) {
    buffer_repeat(text, "{ argument: 'x', thresholds: [0, 1], motions: ['a', ", TREES - 1);
    buffer_printf(text, "{ algorithm: 'freeform-directional', argument: ['x', 'y'], ");
    write_meta(text, depth + 2 * (TREES - 1));
    buffer_printf(text, ", thresholds: [[0, 0], [1, 0], [0, 1], [-1, -1]], motions: ['a', 'b', 'a', 'b'] }");
    buffer_repeat(text, "] }", TREES - 1);
}

/* Makes a graph that is at every limit on nesting at once, with `test` innermost in its condition. The routes through
 * its sub-graphs are longer than the search for warnings follows in one step. */
static buffer deepest_graph(const char *test) {
    buffer text = {0};
    buffer_printf(&text, "{ variables: { x: 1, y: 0.3, go: 'trigger' }, clips: {\n"
                         "  a: { duration: 1, markers: [{ time: 0, name: 'l' }, { time: 0.5, name: 'r' }] },\n"
                         "  b: { duration: 2, markers: [{ time: 0.2, name: 'l' }, { time: 1.5, name: 'r' }],\n"
                         "       events: [{ time: 1, name: 'e' }] } },\n");
    buffer_repeat(&text, "nodes: { g: { ", SUB_GRAPHS);
    buffer_printf(&text, "nodes: { b: { motion: 'b' }, a: { motion: ");
    write_trees(&text, 1 + 2 * SUB_GRAPHS + 3);
    buffer_printf(&text,
                  "} }, transitions: [{ from: 'entry', to: 'exit', when: 'y > 1' }, { from: 'entry', to: 'a' },\n"
                  "{ from: 'b', to: 'exit', when: 'go' }, { from: 'a', to: 'b', duration: 0.5, when: '");
    for (unsigned i = 0; i < CONDITION; i++) buffer_printf(&text, "y > 0.%u %s (", i, i % 2 ? "&&" : "||");
    buffer_printf(&text, "%s", test);
    buffer_repeat(&text, ")", CONDITION);
    buffer_printf(&text, "' }]");
    buffer_repeat(&text, " } }, transitions: [{ from: 'g', to: 'exit', when: 'x > 0' }, { from: 'g', to: 'g' }]",
                  SUB_GRAPHS);
    buffer_printf(&text, " }");
    return text;
}

/* `code` is that of the error that the text has, or NULL. */
static ag_graph *load(const buffer *text, const char *code) {
    ag_report *report = NULL;
    ag_graph *graph;
    MEASURE(LOAD, graph = ag_graph_load_memory(text->bytes, text->size, NULL, &report));
    if (!graph && !code) fputs(ag_report_text(report), stderr);
    REQUIRE(!graph == (code != NULL));
    if (code) REQUIRE(strstr(ag_report_text(report), code));
    ag_report_destroy(report);
    return graph;
}

static void inspect(ag_instance *instance, ag_instance *other_instance) {
    buffer state = saved_state(instance);
    ag_report *report = NULL;
    MEASURE(RESTORE, REQUIRE(ag_instance_save(instance, state.bytes, state.size, &state.size) == AG_OK));
    MEASURE(RESTORE, REQUIRE(ag_instance_restore(other_instance, state.bytes, state.size, &report) == AG_OK));
    ag_report_destroy(report);
    buffer_free(&state);
    state = packed_state(instance, instance);
    MEASURE(RESTORE, REQUIRE(ag_instance_pack(instance, instance, state.bytes, state.size, &state.size) == AG_OK));
    MEASURE(RESTORE, REQUIRE(ag_instance_unpack(instance, instance, state.bytes, state.size) == AG_OK));
    buffer_free(&state);
    ag_explanation *explanation;
    MEASURE(EXPLAIN, explanation = ag_explain(instance, AG_BASE_LAYER));
    ag_explanation_destroy(explanation);
}

static void play(const ag_graph *graph, ag_isa isa, ag_instance *other_instance) {
    golden_game game = golden_start(graph, 1, isa);
    ag_sprite sprites[GOLDEN_CROWD];
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        for (size_t i = 0; i < game.count; i++) golden_input(0, &game.random, game.instances[i]);
        const float dt = golden_dt(&game.random);
        MEASURE(UPDATE, {
            REQUIRE(ag_update(game.instances[0], dt, game.output) == AG_OK);
            REQUIRE(ag_resample(game.instances[0], game.output) == AG_OK);
            REQUIRE(ag_update_many(game.instances, game.count, dt, game.output) == AG_OK);
            REQUIRE(ag_get_sprites(game.instances, game.count, AG_BASE_LAYER, game.output, sprites) == AG_OK);
        });
    }
    inspect(game.instances[0], other_instance);
    golden_end(&game);
}

/* `other_instance` is of another graph, so that restoring into it has much to report. */
static void measure_graph(buffer text, ag_instance *other_instance) {
    ag_graph *graph = load(&text, NULL);
    for (ag_isa isa = AG_ISA_PORTABLE; ag_isa_name(isa); isa++)
        if (ag_isa_available(isa)) play(graph, isa, other_instance);
    ag_graph_destroy(graph);
    buffer_free(&text);
}

static void measure_refusal(buffer text, const char *code) {
    load(&text, code);
    buffer_free(&text);
}

static void pose_once(const ag_rig *rig, ag_instance *instance, ag_output *output, ag_pose *pose, ag_inertia *inertia) {
    static ag_matrix matrices[DRAWN_JOINTS], skinning[DRAWN_JOINTS];
    ag_root_motion motion;
    REQUIRE(!ag_set_float(instance, 0, 0.5F));
    REQUIRE(!ag_set_float(instance, 1, 0.5F));
    REQUIRE(!ag_fire(instance, 2));
    MEASURE(POSE, {
        REQUIRE(!ag_update_with_root_motion(instance, 0.2F, output, rig, &motion));
        REQUIRE(!ag_pose_inertialize(pose, rig, output, 0, 0.2F, inertia));
        REQUIRE(!ag_pose_matrices(pose, matrices, DRAWN_JOINTS));
        REQUIRE(!ag_pose_skin(pose, 0, matrices, skinning, DRAWN_JOINTS));
    });
}

static void measure_poses(const ag_rig *rig, ag_isa isa) {
    ag_instance *instance = ag_instance_create(ag_rig_graph(rig));
    ag_output *output = ag_output_create_with(ag_rig_graph(rig), 1, &(ag_output_options){.isa = isa});
    ag_pose *pose = ag_pose_create(ag_rig_model(rig), &(ag_pose_options){.isa = isa});
    ag_inertia *inertia = ag_inertia_create(ag_rig_model(rig));
    for (unsigned frame = 0; frame < FRAMES; frame++) pose_once(rig, instance, output, pose, inertia);
    ag_inertia_destroy(inertia);
    ag_pose_destroy(pose);
    ag_output_destroy(output);
    ag_instance_destroy(instance);
}

static void measure_character(const ag_rig *rig, ag_isa isa) {
    const ag_character_options options = {.output.isa = isa};
    ag_character *played = ag_character_create(rig, &options), *other = ag_character_create(rig, &options);
    ag_frame frame;
    for (unsigned number = 0; number < FRAMES; number++) {
        REQUIRE(!ag_fire(ag_character_instance(played), 2));
        MEASURE(POSE, REQUIRE(!ag_character_update(played, 0.2F, &frame)));
        MEASURE(POSE, REQUIRE(!ag_character_smooth(played, other, 1)));
    }
    buffer saved = saved_character(played), packed = packed_character(played, other);
    MEASURE(RESTORE, {
        REQUIRE(!ag_character_save(played, saved.bytes, saved.size, &saved.size));
        REQUIRE(!ag_character_pack(played, other, packed.bytes, packed.size, &packed.size));
        REQUIRE(!ag_character_unpack(other, other, packed.bytes, packed.size));
        REQUIRE(!ag_character_restore(other, saved.bytes, saved.size, NULL));
    });
    buffer_free(&saved);
    buffer_free(&packed);
    ag_character_destroy(played);
    ag_character_destroy(other);
}

static void measure_models(void) {
    drawn_model *drawn = draw_model(&(dice){1});
    ag_model *model;
    ag_rig *rig;
    MEASURE(LOAD, rig = ag_rig_load_file("graphs/mannequin.json", NULL, NULL));
    REQUIRE(rig);
    ag_rig_destroy(rig);
    MEASURE(LOAD, model = ag_model_create(&drawn->source, NULL, NULL));
    ag_model *other = ag_model_load_file("graphs/mannequin.glb", NULL, NULL), *combined;
    const ag_library library = {other, .joints = &(ag_joint_match){"hips", "node1"}, .joint_count = 1};
    MEASURE(LOAD, combined = ag_model_combine(&(ag_combination){model, &library, .library_count = 1}, NULL, NULL));
    REQUIRE(combined);
    ag_model_destroy(combined);
    ag_model_destroy(other);
    const ag_rig_options options = {.model = model, .root.joint = "node1"};
    MEASURE(LOAD, rig = ag_rig_load_memory(drawn_model_graph, strlen(drawn_model_graph), &options, NULL));
    for (ag_isa isa = AG_ISA_PORTABLE; ag_isa_name(isa); isa++) {
        if (!ag_isa_available(isa)) continue;
        measure_poses(rig, isa);
        measure_character(rig, isa);
    }
    ag_rig_destroy(rig);
    ag_model_destroy(model);
    free(drawn);
}

static bool read_from_buffer(const char *path, const void **bytes, size_t *size, void *user) {
    (void)path;
    const buffer *text = user;
    *bytes = text->bytes;
    *size = text->size;
    return true;
}

/* A rig reads its model from within the loader, so this is as deep as that goes. */
static void measure_deepest_model(void) {
    buffer text = {0};
    buffer_printf(&text, "{ asset: { version: '2.0' }, nodes: [{}], ");
    write_meta(&text, 1);
    buffer_printf(&text, " }");
    static const char graph[] = "{ model: 'deep.gltf', nodes: { a: {} } }";
    const ag_rig_options options = {.model_file.files = {read_from_buffer, NULL, &text}};
    ag_rig *rig;
    MEASURE(LOAD, rig = ag_rig_load_memory(graph, strlen(graph), &options, NULL));
    REQUIRE(rig);
    ag_rig_destroy(rig);
    buffer_free(&text);
}

static void measure_all(void) {
    measure_models();
    measure_deepest_model();
    ag_graph *other;
    MEASURE(LOAD, other = ag_graph_load_file("graphs/hero.json", NULL, NULL));
    ag_instance *other_instance = ag_instance_create(other);
    REQUIRE(other_instance);
    measure_graph(deepest_graph("x > 1.4012984643248170709237295832899161312802619e-45"), other_instance);
    measure_refusal(deepest_graph("xx > 1"), "[unknown-variable]");
    measure_refusal(deepest_graph("(x > 1)"), "[limit]");
    buffer text = {0};
    buffer_repeat(&text, "{ a: ", 1000);
    measure_refusal(text, "[limit]");
    for (unsigned i = 0; i < GRAPHS; i++) measure_graph(golden_text(i), other_instance);
    ag_instance_destroy(other_instance);
    ag_graph_destroy(other);
}

int main(void) {
#if defined(SANITIZED)
    puts("a sanitizer changes the frames");
    return SKIPPED;
#endif
    measure_all();
    bool within = true;
    for (const call *it = calls; it < calls + COUNT(calls); it++) {
        printf("%s: %zu bytes of at most %zu\n", it->name, it->most, it->bound + ALLOWANCE);
        within &= it->most > 0 && it->most <= it->bound + ALLOWANCE;
    }
    return within ? EXIT_SUCCESS : EXIT_FAILURE;
}
