/* `animgraph view`, which writes the viewer's page for a graph or a scenario. */
#include "../../web/embedded.h"
#include "common/output.h"
#include "view.h"

static exit_status view_input(const command_line *line, const input *file) {
    const model_files model = find_model_files(file);
    if (!check_allowed_files(line, file, &model)) return STATUS_TROUBLE;
    ag_text page = console_text();
    const exit_status status =
        add_page(&page, file, &model) ? write_output(option_value(line, &output_option), &page) : STATUS_TROUBLE;
    ag_text_free(&page);
    return status;
}

static exit_status view(const command_line *line) {
    if (!embedded_module_size) {
        fputs("animgraph: this build has no viewer, which needs Clang for WebAssembly and esbuild.\n"
              "On Debian or Ubuntu, run\n"
              "  sudo apt-get install clang lld wasi-libc libclang-rt-dev-wasm32 esbuild\n"
              "and then configure animgraph with -DANIMGRAPH_VIEWER=ON, and build it again.\n",
              stderr);
        return STATUS_TROUBLE;
    }
    if (!check_output(line, &output_option, &page_output)) return STATUS_TROUBLE;
    return with_input(line, INPUT_TO_VIEW, NULL, view_input);
}

const cli_command view_command = {
    .name = "view",
    .summary = "Write a web page that plays a graph, or replays a scenario",
    .details = "The page is one file that needs no server and no network. It runs the library itself, as WebAssembly.",
    .example = "hero.json -o hero.html",
    .perform = view,
    .options = (const cli_option *const[]){&output_option, &force_option, &allow_path_option, NULL},
};
