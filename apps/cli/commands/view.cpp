// troupe view: shows a recording in a browser.
#include "commands/commands.h"
#include "commands/recordings.h"
#include "commands/serving.h"
#include "io/console.h"
#include "run/interruption.h"
#include "run/metronome.h"

namespace troupe::cli {

Result<void> run(const ViewOptions& options) {
    auto recording = inspect::Recording::open(options.file);
    if (!recording) return recording.error();
    auto inspector = inspect::Inspector::open({.port = options.serving.port});
    if (!inspector) return inspector.error();
    if (const std::string flaw = flaw_of(*recording); !flaw.empty()) {
        const Diagnostic warning{Severity::warning, options.file, 0, flaw};
        print_diagnostics({&warning, 1});
        inspector->tell(warning.text());
    }
    inspector->show(std::move(*recording));
    catch_interruptions();
    if (auto told = announce(*inspector, options.serving, options.json); !told) return told;
    for (Metronome metronome; !is_interrupted();) metronome.wait(20);
    return {};
}

} // namespace troupe::cli
