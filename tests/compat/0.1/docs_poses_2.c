#include <animgraph/pose.h>
#include <stdio.h>

int main(void) {
    const ag_curve_source angle = {.name = "angle", .width = 1};
    const float times[] = {0, 2}, degrees[] = {0, 90};
    const ag_track_source track = {.times = times, .values = degrees, .key_count = 2, .kind = AG_TRACK_CURVE};
    const ag_animation_source open = {.name = "open", .tracks = &track, .track_count = 1};
    const ag_model_source source = {.curves = &angle, .curve_count = 1, .animations = &open, .animation_count = 1};
    ag_model *door = ag_model_create(&source, NULL, NULL);

    float value = 0;
    ag_sample_curve(door, ag_find_animation(door, "open"), ag_find_curve(door, "angle"), 0.5f, &value, 1);
    printf("The door stands at %.1f degrees\n", value);
    ag_model_destroy(door);
}
