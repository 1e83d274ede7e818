// troupe report: merges a batch's files, and says what they show.
#include "batch/digest.h"
#include "batch/merge.h"
#include "batch/page.h"
#include "commands/commands.h"
#include "io/console.h"
#include "io/outputs.h"

#include <fmt/core.h>

namespace troupe::cli {

Result<void> run(const ReportOptions& options) {
    if (auto free = check_outputs({&options.output, 1}, options.files); !free) return free;
    Report warnings;
    const auto table = merge_files(options.files, warnings);
    if (!table) return table.error();
    print_diagnostics(warnings.diagnostics());

    const Findings findings = Findings::of(*table);
    std::string digest = options.json ? digest_as_json(findings) : digest_for_people(findings);
    Outputs outputs;
    if (!options.output.empty()) {
        const std::string content = extension_of(options.output) == ".csv" ? table->text() : report_page(findings);
        if (auto added = outputs.add(options.output, as_bytes(content)); !added) return added;
        if (!options.json) digest += fmt::format("Wrote {}\n", options.output);
    }
    return outputs.commit(digest);
}

} // namespace troupe::cli
