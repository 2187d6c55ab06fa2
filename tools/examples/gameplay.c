/* The recipes of docs/gameplay.md: a hit-box, hit-stop, a weapon swap, fidgets and a scripted animation. */
#include <animgraph/animgraph.h>
#include <stdio.h>
#include <string.h>

enum { FRAMES_A_SECOND = 60, HIT_STOP_FRAMES = 6 };

typedef struct character {
    const ag_graph *graph;
    ag_instance *instance;
    ag_output *output;
    ag_event_name hitbox;
    ag_variant two_handed;
    ag_node scripted;

    bool has_greatsword;
    bool is_cutting, has_hit; /* of the present swing */
    float reach;              /* in metres */
    int frozen_frames;

    float enemy_distance;
    int hits;
    const char *last_sound;
} character;

static bool spawn(character *hero, const ag_graph *graph, ag_output *output, uint32_t entity_id) {
    *hero = (character){.graph = graph, .instance = ag_instance_create(graph), .output = output, .last_sound = ""};
    hero->hitbox = ag_find_event_name(graph, "hitbox");
    hero->two_handed = ag_find_variant(graph, "twoHanded");
    hero->scripted = ag_find_node(graph, AG_BASE_LAYER, "scripted");
    ag_set_seed(hero->instance, entity_id);
    hero->enemy_distance = 10;
    return hero->instance != NULL;
}

/* A game would ask its physics for what the blade overlaps. */
static void test_blade(character *hero) {
    if (hero->has_hit || hero->enemy_distance > hero->reach) return;
    hero->has_hit = true;
    hero->hits++;
    hero->frozen_frames = HIT_STOP_FRAMES;
}

static void play_sound(character *hero, const char *file) { hero->last_sound = file; }

static void handle_events(character *hero) {
    size_t count;
    const ag_event *events = ag_events(hero->output, 0, &count);
    for (const ag_event *event = events; event < events + count; event++) {
        if (event->kind == AG_EVENT_CLIP && event->text) play_sound(hero, event->text);
        if (event->name_id != hero->hitbox) continue;
        hero->is_cutting = event->kind == AG_EVENT_OPEN;
        if (!hero->is_cutting) continue;
        hero->reach = event->value;
        hero->has_hit = false;
        test_blade(hero); /* In a long frame, the window may close again before the frame ends. */
    }
    if (hero->is_cutting) test_blade(hero);
}

static void update(character *hero, float dt) {
    ag_set_variant(hero->instance, hero->has_greatsword ? hero->two_handed : AG_NO_VARIANT, 0.2F);

    if (hero->frozen_frames > 0) {
        hero->frozen_frames--;
        dt = 0;
    }
    ag_update(hero->instance, dt, hero->output);
    handle_events(hero);
}

/* ---- Each recipe in play ---- */

static void play_frames(character *hero, int frames) {
    while (frames-- > 0) update(hero, 1.0F / FRAMES_A_SECOND);
}

static void press(const character *hero, const char *trigger) {
    ag_fire(hero->instance, ag_find_variable(hero->graph, trigger));
}

static bool is_in(const character *hero, const char *path) {
    return ag_is_in(hero->instance, ag_find_node(hero->graph, AG_BASE_LAYER, path));
}

static bool check(const char *what, bool holds) {
    printf("%s: %s\n", what, holds ? "yes" : "NO");
    return holds;
}

static const ag_sample *first_sample(const character *hero) {
    size_t count;
    return ag_samples(hero->output, 0, &count);
}

static bool is_playing(const character *hero, const char *clip) {
    return first_sample(hero)->clip == ag_find_clip(hero->graph, clip);
}

static bool hit_box(character *hero) {
    press(hero, "attack");
    play_frames(hero, 12);
    if (!check("The blade cuts 0.2 s into a slash", hero->is_cutting)) return false;
    press(hero, "hit");
    play_frames(hero, 1);
    if (!check("A blow that cancels the slash ends that", !hero->is_cutting)) return false;
    play_frames(hero, FRAMES_A_SECOND);
    hero->enemy_distance = 1;
    press(hero, "attack");
    update(hero, 0.5F);
    return check("A frame longer than the window still hits, once", hero->hits == 1 && !hero->is_cutting);
}

static bool hit_stop(character *hero) {
    hero->enemy_distance = 1;
    press(hero, "attack");
    play_frames(hero, 10);
    const float time_of_hit = first_sample(hero)->time;
    press(hero, "attack");
    play_frames(hero, HIT_STOP_FRAMES);
    if (!check("The slash stands still after it hits", hero->hits == 1 && first_sample(hero)->time == time_of_hit))
        return false;
    play_frames(hero, 6);
    return check("A press during the stop still chains", is_in(hero, "combo/backslash"));
}

static bool weapon_swap(character *hero) {
    play_frames(hero, FRAMES_A_SECOND);
    hero->has_greatsword = true;
    play_frames(hero, FRAMES_A_SECOND / 2);
    if (!check("The greatsword has an idle of its own", is_playing(hero, "heavy-idle"))) return false;
    press(hero, "attack");
    play_frames(hero, 20);
    return check("Its slash has the events of the light one",
                 hero->is_cutting && !strcmp(hero->last_sound, "swish.ogg"));
}

static int frames_until_fidget(character *hero) {
    int frames = 0;
    for (; frames < 20 * FRAMES_A_SECOND && !is_in(hero, "fidget"); frames++) play_frames(hero, 1);
    return frames;
}

static bool fidgets(character *hero) {
    character neighbour;
    if (!spawn(&neighbour, hero->graph, hero->output, ag_get_seed(hero->instance) + 1)) return false;
    const int own = frames_until_fidget(hero), other = frames_until_fidget(&neighbour);
    ag_instance_destroy(neighbour.instance);
    return check("Two characters fidget, each in its own time",
                 own != other && is_in(hero, "fidget") && other < 20 * FRAMES_A_SECOND);
}

static bool scripted(character *hero) {
    const ag_clip lever = ag_find_clip(hero->graph, "pull-lever");
    ag_play_clip(hero->instance, hero->scripted, lever, &(ag_play_options){.fade = 0.15F});
    play_frames(hero, FRAMES_A_SECOND);
    if (!check("The hero pulls the lever", is_playing(hero, "pull-lever") && !strcmp(hero->last_sound, "lever.ogg")))
        return false;
    play_frames(hero, FRAMES_A_SECOND);
    return check("The graph then carries on", is_in(hero, "move"));
}

int main(void) {
    static bool (*const recipes[])(character *) = {hit_box, hit_stop, weapon_swap, fidgets, scripted};
    ag_graph *graph = ag_graph_load_file("graphs/hero.json", NULL, NULL);
    if (!graph) {
        fputs("Cannot load graphs/hero.json.\n", stderr);
        return 1;
    }
    ag_output *output = ag_output_create(graph, 1);
    bool works = output != NULL;
    for (uint32_t i = 0; works && i < sizeof recipes / sizeof recipes[0]; i++) {
        character hero;
        works = spawn(&hero, graph, output, i) && recipes[i](&hero);
        ag_instance_destroy(hero.instance);
    }
    ag_output_destroy(output);
    ag_graph_destroy(graph);
    return works ? 0 : 1;
}
