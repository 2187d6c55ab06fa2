/* Rollback networking. A remote player's press arrives late, so the game goes back to that frame and plays on again.
 * It then shows the same bits as the remote game, which knew of the press all along. */
#include <animgraph/animgraph.h>
#include <stdio.h>
#include <string.h>

enum { HISTORY = 8, PRESS_FRAME = 40, NOW = 45 };

typedef struct game {
    ag_instance *hero;
    ag_instance *snapshots[HISTORY]; /* of the start of each recent frame */
    ag_output *output;
    ag_variable speed, attack;
    bool attack_pressed[NOW];
} game;

static game game_create(const ag_graph *graph) {
    game self = {.hero = ag_instance_create(graph),
                 .output = ag_output_create(graph, 1),
                 .speed = ag_find_variable(graph, "speed"),
                 .attack = ag_find_variable(graph, "attack")};
    for (int i = 0; i < HISTORY; i++) self.snapshots[i] = ag_instance_create(graph);
    return self;
}

static void game_destroy(const game *self) {
    for (int i = 0; i < HISTORY; i++) ag_instance_destroy(self->snapshots[i]);
    ag_instance_destroy(self->hero);
    ag_output_destroy(self->output);
}

static void play_from(const game *self, int first_frame) {
    for (int frame = first_frame; frame < NOW; frame++) {
        ag_instance_copy(self->snapshots[frame % HISTORY], self->hero);
        ag_set_float(self->hero, self->speed, 3);
        if (self->attack_pressed[frame]) ag_fire(self->hero, self->attack);
        ag_update(self->hero, 1.0F / 60, self->output);
    }
}

static void learn_of_press(game *self, int frame) {
    self->attack_pressed[frame] = true;
    ag_instance_copy(self->hero, self->snapshots[frame % HISTORY]);
    play_from(self, frame);
}

static bool show_the_same(const game *first, const game *second) {
    size_t first_count, second_count;
    const ag_sample *first_samples = ag_samples(first->output, 0, &first_count);
    const ag_sample *second_samples = ag_samples(second->output, 0, &second_count);
    return first_count == second_count && memcmp(first_samples, second_samples, first_count * sizeof(ag_sample)) == 0;
}

int main(void) {
    ag_graph *graph = ag_graph_load_file("graphs/hero.json", NULL, NULL);
    if (!graph) {
        fputs("Cannot load graphs/hero.json.\n", stderr);
        return 1;
    }
    game remote = game_create(graph), local = game_create(graph);

    remote.attack_pressed[PRESS_FRAME] = true;
    play_from(&remote, 0);
    play_from(&local, 0);
    const bool same_before = show_the_same(&local, &remote);
    learn_of_press(&local, PRESS_FRAME);
    const bool same_after = show_the_same(&local, &remote);

    printf("Before the rollback the two games %s.\n", same_before ? "agree" : "differ");
    printf("After it they %s.\n", same_after ? "agree bit for bit" : "differ");

    game_destroy(&remote);
    game_destroy(&local);
    ag_graph_destroy(graph);
    return !same_before && same_after ? 0 : 1;
}
