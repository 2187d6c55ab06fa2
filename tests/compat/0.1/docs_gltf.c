#include <animgraph/pose.h>
#include <stdio.h>
#include <string.h>

static bool open_packed(const char *path, const void **bytes, size_t *size, void *user) {
    (void)user;
    *bytes = "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"name\": \"lid\"}]}";
    *size = strlen(*bytes);
    return !strcmp(path, "props/chest.gltf");
}

int main(void) {
    ag_report *report;
    ag_model *model = ag_model_load_file("props/chest.gltf", &(ag_model_options){.files.open = open_packed}, &report);
    fputs(ag_report_text(report), stderr);
    ag_report_destroy(report);
    const bool has_lid = ag_find_joint(model, "lid") == 0;
    ag_model_destroy(model);
    return has_lid ? 0 : 1;
}
