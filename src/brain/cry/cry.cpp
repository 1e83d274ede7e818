#include "cry.h"

namespace troupe::brain::detail {

// NOLINTNEXTLINE(performance-unnecessary-value-param)
TreeSource read_cry_tree(Element root, const std::string& file, const Registry& /*registry*/, Report& report) {
    report.error(file, root.line, "CryEngine's dialect cannot be read yet");
    return {.id = "Main", .file = file, .line = root.line};
}

void add_cry_nodes(Registry& /*registry*/) {}

} // namespace troupe::brain::detail
