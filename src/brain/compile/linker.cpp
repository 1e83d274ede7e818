#include "linker.h"

#include "cells.h"
#include "library.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

namespace troupe::brain::detail {

std::vector<const Node*> Linker::named_children(const Node& parent, Role role) const {
    std::vector<const Node*> found;
    std::set<std::string_view> names;
    for (const Node& child : children(parent)) {
        if (child.role != role) continue;
        found.push_back(&child);
        if (label(child).empty()) {
            error(child, fmt::format("{} needs a name", child.type->info.name));
        } else if (!names.insert(label(child)).second) {
            error(child, fmt::format("there is already a {} named '{}' here", child.type->info.name, label(child)));
        }
    }
    return found;
}

const Node* Linker::find(std::span<const Node* const> nodes, std::string_view name) const {
    const auto found = std::ranges::find_if(nodes, [&](const Node* node) { return label(*node) == name; });
    return found != nodes.end() ? *found : nullptr;
}

std::string Linker::unknown(std::string_view type, std::string_view name, std::span<const Node* const> known) const {
    if (problems_.stopped()) return {};
    std::vector<std::string_view> names;
    for (const Node* node : known.first(std::min(known.size(), max_suggested))) names.push_back(label(*node));
    return fmt::format("there is no {} '{}'{}", type, excerpt(name), did_you_mean(name, names));
}

} // namespace troupe::brain::detail
