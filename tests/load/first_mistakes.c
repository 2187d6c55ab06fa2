/* What a newcomer is likely to write, often in the words of Unity or Godot, gets one error that names the cure. */
#include "load/format.h"
#include "support/report_assert.h"

#include <criterion/criterion.h>
#include <string.h>

#define ROOT(keys) "{ nodes: { a: { motion: 'a' } }, " keys " }"
#define CLIP(keys) ROOT("clips: { a: { " keys " } }")
#define NODE(keys) "{ variables: { x: 0 }, nodes: { a: { " keys " }, b: {} } }"
#define TRANSITION(keys) "{ variables: { go: false, x: 0 }, nodes: { a: {}, b: {} }, transitions: [{ " keys " }] }"
#define A_TO_B(keys) TRANSITION("from: 'a', to: 'b', " keys)

Test(first_mistakes, a_type_in_place_of_a_variable_s_value) {
    static const mistake cases[] = {
        {ROOT("variables: { dead: ^'bool' }, transitions: [{ from: 'a', to: 'exit', when: 'dead' }]"), "wrong-type",
         "'bool' alone does not declare a bool: write its first value, true or false"},
        {ROOT("variables: { dead: ^'boolean' }"), "wrong-type", "write its first value, true or false"},
        {ROOT("variables: { speed: ^'float' }"), "wrong-type", "write its first value, such as 0"},
        {ROOT("variables: { lives: ^'int' }"), "wrong-type", "write { type: 'int' }"},
    };
    expect_mistakes(cases, COUNT(cases));
}

Test(first_mistakes, another_word_for_a_key) {
    static const mistake cases[] = {
        {A_TO_B("^condition: 'go'"), "unknown-key", "a transition has no key 'condition': write 'when'"},
        {A_TO_B("^conditions: [{ parameter: 'go' }]"), "unknown-key", "write 'when'"},
        {A_TO_B("when: 'go', ^xfade_time: 0.2, curve: 'smooth'"), "unknown-key", "write 'duration'"},
        {A_TO_B("^hasExitTime: true"), "unknown-key", "give an 'exitTime'"},
        {CLIP("duration: 1, ^looping: false"), "unknown-key", "write 'loop'"},
        {CLIP("^length: 1"), "unknown-key", "write 'duration'"},
        {CLIP("frames: [0, 1], ^fps: 12"), "unknown-key", "give 'frameDuration'"},
        {NODE("^clip: 'walk'"), "unknown-key", "a node has no key 'clip': write 'motion'"},
        {NODE("motion: { ^parameter: 'x', thresholds: [0, 1], ^children: ['p', 'q'] }"), "unknown-key unknown-key",
         "write 'motions'"},
        {ROOT("^parameters: { go: false }, transitions: [{ from: 'a', to: 'exit', when: 'go' }]"), "unknown-key",
         "write 'variables'"},
        {ROOT("variables: { x: { type: 'float', ^default: 1 } }"), "unknown-key", "write 'value'"},
        {ROOT("layers: [{ name: 'top', nodes: {}, ^avatarMask: ['spine'] }]"), "unknown-key", "write 'mask'"},
    };
    expect_mistakes(cases, COUNT(cases));
}

Test(first_mistakes, a_key_of_another_object) {
    static const mistake cases[] = {
        {CLIP("duration: 1, ^priority: 2"), "unknown-key", "give it to the node that plays the clip"},
        {CLIP("duration: 1, ^next: 'a'"), "unknown-key", "give it to the node that plays the clip"},
        {NODE("motion: 'p', ^loop: false"), "unknown-key", "under the root's 'clips'"},
        {NODE("motion: { clip: 'p', ^loop: false }"), "unknown-key", "under the root's 'clips'"},
        {ROOT("^initial: 'a'"), "unknown-key", "starts at its first node"},
        {A_TO_B("when: 'go', ^priority: 1"), "unknown-key", "in the order of their list"},
    };
    expect_mistakes(cases, COUNT(cases));
}

Test(first_mistakes, transitions_inside_a_plain_node) {
    static const mistake cases[] = {
        {NODE("motion: 'p', speed: 2, ^transitions: [{ to: 'b', when: 'x > 0' }]"), "unknown-key",
         "list them further out, beside 'nodes', and give each a 'from'"},
        {NODE("motion: { clip: 'p' }, ^transitions: { b: 'x > 0' }"), "unknown-key", "beside 'nodes'"},
        {NODE("motion: 'p', ^on: { go: { to: 'b' } }, ^transitions: []"), "unknown-key unknown-key", "beside 'nodes'"},
        {NODE("^blendTree: { argument: 'x' }, speed: 2, ^transitions: []"), "unknown-key unknown-key",
         "beside 'nodes'"},
        {NODE("^states: { c: {} }, transitions: [{ from: 'c', to: 'exit', exitTime: 1 }]"), "unknown-key",
         "a sub-graph has no key 'states', but it needs 'nodes'"},
    };
    expect_mistakes(cases, COUNT(cases));
}

Test(first_mistakes, another_name_for_a_built_in_node) {
    static const mistake cases[] = {
        {TRANSITION("from: ^'*', to: 'b', when: 'go'"), "unknown-node", "there is no node '*': write 'any'"},
        {TRANSITION("from: ^'AnyState', to: 'b', when: 'go'"), "unknown-node", "write 'any'"},
        {TRANSITION("from: ^'Any State', to: 'b', when: 'go'"), "unknown-node", "write 'any'"},
        {TRANSITION("from: ^'Start', to: 'b'"), "unknown-node", "write 'entry'"},
        {TRANSITION("from: 'a', to: ^'End', exitTime: 1"), "unknown-node", "write 'exit'"},
    };
    expect_mistakes(cases, COUNT(cases));
}

Test(first_mistakes, the_words_of_gdscript_in_a_condition) {
    static const mistake cases[] = {
        {A_TO_B("when: ^'go and x > 0'"), "bad-condition", "write '&&'"},
        {A_TO_B("when: ^'not go'"), "unknown-variable", "write '!'"},
    };
    expect_mistakes(cases, COUNT(cases));
}

static void check_mistaken_keys(const ag_key_table *table) {
    for (const ag_mistaken_key *mistaken = table->mistakes; mistaken->names; mistaken++) {
        bool has_meant = false;
        for (const ag_key *key = table->keys; key < table->keys + table->count; key++) {
            cr_expect_not(ag_is_listed(key->name, mistaken->names), "%s does have '%s'", table->what, key->name);
            has_meant |= mistaken->meant && !strcmp(mistaken->meant, key->name);
        }
        cr_expect(mistaken->meant ? has_meant : mistaken->cure != NULL, "no cure for '%s'", mistaken->names);
    }
}

Test(first_mistakes, no_mistaken_key_is_a_real_one_and_each_has_a_cure) {
    const ag_key_table *const tables[] = {&ag_root_keys, &ag_layer_keys,       &ag_plain_keys, &ag_variable_keys,
                                          &ag_clip_keys, &ag_clip_motion_keys, &ag_tree_keys,  &ag_transition_keys};
    for (size_t i = 0; i < COUNT(tables); i++) check_mistaken_keys(tables[i]);
}
