/* Sets up the trial of one seed. */
#include "support/trial.h"

static unsigned setting(const char *name) {
    const char *text = getenv(name);
    return text && *text ? (unsigned)strtoul(text, NULL, 10) : 1;
}

unsigned first_seed(void) { return setting("ANIMGRAPH_SEED"); }

unsigned end_seed(unsigned usual_count) {
    const unsigned effort = setting("ANIMGRAPH_EFFORT");
    REQUIRE(effort > 0);
    return first_seed() + usual_count * effort;
}

unsigned end_costly_seed(unsigned usual_count) { return end_seed(IS_SANITIZED ? (usual_count + 3) / 4 : usual_count); }

trial trial_start(unsigned seed, unsigned features) {
    trial started = {.seed = seed, .random = {seed}};
    if (roll_percent(&started.random, 40)) features &= (unsigned)roll(&started.random);
    started.text = random_graph(&started.random, features);
    ag_load_options options = {0};
    if (roll_percent(&started.random, 15)) options.max_playbacks = 1 + roll_below(&started.random, 3);
    trial_load(&started, &options);
    return started;
}

void trial_load(trial *loaded, const ag_load_options *options) {
    ag_report *report = NULL;
    loaded->graph = ag_graph_load_memory(loaded->text.bytes, loaded->text.size, options, &report);
    if (!loaded->graph) {
        trial_print(loaded);
        fputs(ag_report_text(report), stderr);
    }
    REQUIRE(loaded->graph);
    ag_report_destroy(report);
}

void trial_print(const trial *failed) {
    fprintf(stderr, "%s\nThe graph above is that of ANIMGRAPH_SEED=%u\n", failed->text.bytes, failed->seed);
}

void trial_end(trial *ended) {
    ag_graph_destroy(ended->graph);
    buffer_free(&ended->text);
}

ag_instance *trial_instance(const trial *running) {
    ag_instance *instance = ag_instance_create(running->graph);
    REQUIRE(instance);
    return instance;
}

ag_output *trial_output(const trial *running, size_t capacity, ag_output_options options) {
    ag_output *output = ag_output_create_with(running->graph, capacity, &options);
    REQUIRE(output);
    return output;
}
