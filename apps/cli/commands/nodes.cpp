// troupe nodes: the node reference, or a model for Groot.
#include "commands/commands.h"
#include "commands/loading.h"
#include "io/outputs.h"

#include <troupe/brain/reference.h>

namespace troupe::cli {

Result<void> run(const NodesOptions& options) {
    if (auto free = check_outputs({&options.output, 1}, options.scripts); !free) return free;
    const auto registry = nodes_with_scripts(options.scripts);
    if (!registry) return registry.error();
    const bool for_groot = options.groot || extension_of(options.output) == ".xml";
    const std::string text = for_groot ? brain::groot_model(*registry) : brain::node_reference(*registry);
    if (options.output.empty()) return print(text);
    Outputs outputs;
    if (auto added = outputs.add(options.output, as_bytes(text)); !added) return added;
    return outputs.commit("Wrote " + options.output + "\n");
}

} // namespace troupe::cli
