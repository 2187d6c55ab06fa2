/* On random graphs, root motion is the same however an instance is updated, and hardly depends on the frame rate. */
#include "support/compare.h"
#include "support/random_play.h"
#include "support/random_rig.h"
#include "support/trial_assert.h"
#include "support/twins.h"

#include <math.h>

/* ---- Crowds ---- */

Test(root_motion, a_crowd_gives_the_bits_of_single_updates) {
    twin_counts total = {0};
    for (unsigned seed = first_seed(), end = end_costly_seed(200); seed < end; seed++) {
        rig_trial running = rig_trial_start(seed, WITH_EVERYTHING, true);
        const ag_isa wanted = (ag_isa)(seed % (AG_ISA_NEON + 1)), isa = ag_isa_available(wanted) ? wanted : AG_ISA_BEST;
        twins all;
        twins_start(&all, ag_rig_graph(running.rig), running.trial.random, isa, MOST_TWINS);
        all.rig = running.rig;
        const char *in_play = twins_play(&all, 40), *at_end = twins_end(&all);
        assert_trial(&running.trial, !in_play && !at_end, "a crowd differs in %s", in_play ? in_play : at_end);
        total.updates += all.counts.updates;
        total.fading += all.counts.fading;
        total.moving += all.counts.moving;
        rig_trial_end(&running);
    }
    cr_assert_gt(total.fading, total.updates / 20, "too few members were mid-fade");
    cr_assert_gt(total.moving, total.updates / 5, "too few members moved");
}

/* ---- Batches, and restored instances, which take the full path ---- */

enum { BATCH = 20 };

typedef struct batch_trial {
    rig_trial running;
    ag_instance *instances[BATCH], *restored[BATCH];
    ag_output *batch, *single;
} batch_trial;

static void restore_copy(ag_instance *copy, const ag_instance *original) {
    buffer state = packed_state(original, NULL);
    REQUIRE(ag_instance_unpack(copy, NULL, state.bytes, state.size) == AG_OK);
    buffer_free(&state);
}

static const char *batch_difference(batch_trial *all) {
    dice *random = &all->running.trial.random;
    const ag_rig *rig = all->running.rig;
    const size_t count = roll_percent(random, 80) ? BATCH : roll_below(random, 3);
    const bool has_one_dt = roll_percent(random, 60);
    float dts[BATCH] = {roll_percent(random, 70) ? 1.0F / 60 : random_dt(random)};
    for (size_t i = 0; i < count; i++) {
        if (roll_percent(random, 30)) give_random_input(random, all->instances[i]);
        restore_copy(all->restored[i], all->instances[i]);
        if (i) dts[i] = has_one_dt ? dts[0] : random_dt(random);
    }
    ag_root_motion motions[BATCH], alone;
    REQUIRE(!(has_one_dt ? ag_update_many_with_root_motion(all->instances, count, dts[0], all->batch, rig, motions)
                         : ag_update_each_with_root_motion(all->instances, count, dts, all->batch, rig, motions)));
    for (size_t i = 0; i < count; i++) {
        REQUIRE(!ag_update_with_root_motion(all->restored[i], dts[i], all->single, rig, &alone));
        const char *difference = output_difference(all->batch, i, all->single, 0);
        if (difference) return difference;
        if (!same_root_motion(&motions[i], &alone)) return "root motion";
    }
    return NULL;
}

Test(root_motion, a_batch_gives_the_bits_of_single_updates_of_restored_instances) {
    for (unsigned seed = first_seed(), end = end_costly_seed(100); seed < end; seed++) {
        batch_trial all = {.running = rig_trial_start(seed, WITH_EVERYTHING, true)};
        const ag_graph *graph = ag_rig_graph(all.running.rig);
        all.batch = ag_output_create(graph, BATCH);
        all.single = ag_output_create(graph, 1);
        for (size_t i = 0; i < BATCH; i++) {
            all.instances[i] = ag_instance_create(graph);
            all.restored[i] = ag_instance_create(graph);
        }
        for (unsigned frame = 0; frame < 40; frame++) {
            const char *difference = batch_difference(&all);
            assert_trial(&all.running.trial, !difference, "a batch differs in %s", difference);
        }
        for (size_t i = 0; i < BATCH; i++) {
            ag_instance_destroy(all.instances[i]);
            ag_instance_destroy(all.restored[i]);
        }
        ag_output_destroy(all.batch);
        ag_output_destroy(all.single);
        rig_trial_end(&all.running);
    }
}

/* ---- Frame rates ---- */

typedef struct journey {
    double x, y, z, heading;
    unsigned entries;   /* into nodes */
    double entry_times; /* their sum, in seconds */
} journey;

static void follow(journey *way, const ag_root_motion *motion, const ag_output *output, double start) {
    const double x = motion->translation[0], z = motion->translation[2];
    way->x += x * cos(way->heading) + z * sin(way->heading);
    way->y += motion->translation[1];
    way->z += z * cos(way->heading) - x * sin(way->heading);
    way->heading += motion->turn;
    size_t count;
    for (const ag_event *event = ag_events(output, 0, &count); count--; event++) {
        if (event->kind != AG_EVENT_ENTER) continue;
        way->entry_times += start + event->time;
        way->entries++;
    }
}

/* Three seconds, with the same input at the start of each. */
static journey travel_at(const rig_trial *running, unsigned rate) {
    dice random = running->trial.random;
    ag_instance *instance = ag_instance_create(ag_rig_graph(running->rig));
    ag_output *output = ag_output_create(ag_rig_graph(running->rig), 1);
    journey way = {0};
    for (unsigned frame = 0; frame < 3 * rate; frame++) {
        for (unsigned i = 0; frame % rate == 0 && i < 8; i++) set_random_variables(&random, instance);
        ag_root_motion motion;
        REQUIRE(!ag_update_with_root_motion(instance, 1.0F / (float)rate, output, running->rig, &motion));
        follow(&way, &motion, output, (double)frame / rate);
    }
    ag_output_destroy(output);
    ag_instance_destroy(instance);
    return way;
}

/* A circle of transitions that take no time goes round once in each update, so such graphs take another route at
 * another rate, and are passed over. Damping, drivers and multipliers are left out: the first two move once in an
 * update, and the last can make a clip pass many cycles in one. */
Test(root_motion, the_path_is_the_same_at_any_frame_rate) {
    static const unsigned rates[] = {7, 30, 60};
    const unsigned features = WITH_EVERYTHING & ~(unsigned)(WITH_DAMPING | WITH_DRIVERS | WITH_MULTIPLIERS);
    unsigned cases = 0, compared = 0;
    for (unsigned seed = first_seed(), end = end_costly_seed(300); seed < end; seed++, cases++) {
        rig_trial running = rig_trial_start(seed, features, false);
        const journey fine = travel_at(&running, 240), coarse = travel_at(&running, rates[seed % COUNT(rates)]);
        if (fine.entries == coarse.entries && fabs(fine.entry_times - coarse.entry_times) < 1e-4) {
            const double gap = hypot(hypot(fine.x - coarse.x, fine.z - coarse.z), fine.y - coarse.y);
            assert_trial(&running.trial, gap < 1e-3, "the paths end %g m apart", gap);
            compared += hypot(fine.x, fine.z) > 0.1;
        }
        rig_trial_end(&running);
    }
    cr_assert_gt(compared, cases / 4, "only %u of %u went far by the same route", compared, cases);
}
