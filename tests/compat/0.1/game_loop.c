/* A game's frame: tell the graph what the player does, update, then use the events and the samples. */
#include <animgraph/animgraph.h>
#include <stdio.h>

typedef struct character {
    ag_graph *graph;
    ag_instance *instance;
    ag_output *output;
    ag_variable speed, attack;
    ag_event_name strike;
    ag_node combo, wave;
    float damage_dealt;
} character;

static bool load(character *hero) {
    ag_report *report = NULL;
    ag_graph *graph = ag_graph_load_file("graphs/hero.json", NULL, &report);
    fputs(ag_report_text(report), stderr);
    ag_report_destroy(report);
    if (!graph) return false;

    hero->speed = ag_find_variable(graph, "speed");
    hero->attack = ag_find_variable(graph, "attack");
    hero->strike = ag_find_event_name(graph, "strike");
    hero->combo = ag_find_node(graph, AG_BASE_LAYER, "combo");
    hero->wave = ag_find_node(graph, ag_find_layer(graph, "upper"), "wave");

    hero->graph = graph;
    hero->instance = ag_instance_create(graph);
    hero->output = ag_output_create(graph, 1);
    return hero->instance && hero->output;
}

/* This player runs, attacks three times in rhythm, and waves. */
static void read_input(const character *hero, int frame) {
    const bool attack_pressed = frame == 60 || frame == 80 || frame == 100;
    const bool wave_pressed = frame == 180;

    const bool attacking = ag_is_in(hero->instance, hero->combo);
    ag_set_float(hero->instance, hero->speed, attacking ? 0 : 3.5F);
    if (attack_pressed) ag_fire(hero->instance, hero->attack);
    if (wave_pressed) ag_play(hero->instance, hero->wave, &(ag_play_options){.fade = 0.2F});
}

static void handle_events(character *hero) {
    size_t count;
    const ag_event *events = ag_events(hero->output, 0, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].name_id == hero->strike) hero->damage_dealt += events[i].value;
        if (events[i].kind == AG_EVENT_ENTER) printf("entered %s\n", events[i].name);
    }
}

/* A game would sample each clip at its time, and blend the poses by their weights. */
static void draw(const character *hero) {
    size_t count;
    const ag_sample *samples = ag_samples(hero->output, 0, &count);
    for (const ag_sample *sample = samples; sample < samples + count; sample++)
        printf("  %s: %s at %.2f s, weight %.2f\n", ag_layer_name(hero->graph, sample->layer),
               ag_clip_name(hero->graph, sample->clip), sample->time, sample->weight);
}

static bool play(character *hero) {
    for (int frame = 0; frame <= 210; frame++) {
        read_input(hero, frame);
        if (ag_update(hero->instance, 1.0F / 60, hero->output) != AG_OK) return false;
        handle_events(hero);
        if (frame % 30 == 0) draw(hero);
    }
    printf("The combo dealt %g damage, of 55 for all three strikes.\n", hero->damage_dealt);
    return hero->damage_dealt == 55;
}

int main(void) {
    character hero = {0};
    const bool played = load(&hero) && play(&hero);
    ag_output_destroy(hero.output);
    ag_instance_destroy(hero.instance);
    ag_graph_destroy(hero.graph);
    return played ? 0 : 1;
}
