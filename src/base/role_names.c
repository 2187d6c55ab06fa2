/* Lists the names of the roles, and words the hint for one that was not found. */
#include "base/role_names.h"

#include <stdio.h>
#include <string.h>

#define FINGER(name) name "Proximal", name "Intermediate", name "Distal"
#define SIDE(side)                                                                                                 \
    side "UpperLeg", side "LowerLeg", side "Foot", side "Toes", side "Shoulder", side "UpperArm", side "LowerArm", \
        side "Hand", side "ThumbMetacarpal", side "ThumbProximal", side "ThumbDistal", FINGER(side "Index"),       \
        FINGER(side "Middle"), FINGER(side "Ring"), FINGER(side "Little")

const char *const ag_role_names[] = {"@root", "@hips", "@spine",      "@chest",
                                     "@neck", "@head", SIDE("@left"), SIDE("@right")};

static void say(ag_suggestion *suggestion, const char *text) {
    snprintf(suggestion->text, sizeof suggestion->text, "; %s", text);
}

void ag_suggest_role(ag_suggestion *suggestion) {
    if (suggestion->wanted[0] != '@') return;
    for (size_t i = 0; i < AG_ROLE_NAME_COUNT; i++) {
        if (!strcmp(suggestion->wanted, ag_role_names[i])) {
            say(suggestion, "no joint was recognised as that part of a humanoid");
            return;
        }
        ag_suggest(suggestion, ag_role_names[i]);
    }
    if (!suggestion->text[0]) say(suggestion, "the roles of a humanoid have names such as '@hips' and '@leftUpperArm'");
}
