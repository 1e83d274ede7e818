// The list of node types.
#include "builtin.h"

#include <troupe/brain/registry.h>

#include <algorithm>

namespace troupe::brain {
namespace {

auto named(std::string_view name) {
    return [name](const auto& type) { return type->info.name == name; };
}

} // namespace

Registry::Registry() {
    detail::add_composites(*this);
    detail::add_decorators(*this);
    detail::add_observers(*this);
    detail::add_leaves(*this);
}

void Registry::add_type(std::string_view name, std::string_view help, detail::NodeType type) {
    type.info.name = name;
    type.info.help = help;
    if (type.list_ports != nullptr) {
        detail::PortList list;
        const std::shared_ptr<void> sample = type.copy(type.prototype.get());
        type.list_ports(sample.get(), list);
        for (detail::Port& port : list.ports) {
            if (port.info.required) port.info.default_value = {};
            type.info.ports.push_back(std::move(port.info));
        }
    }
    auto shared = std::make_shared<const detail::NodeType>(std::move(type));
    if (const auto old = std::ranges::find_if(types_, named(shared->info.name)); old != types_.end()) {
        *old = std::move(shared);
    } else {
        types_.push_back(std::move(shared));
    }
}

std::shared_ptr<const detail::NodeType> Registry::find_type(std::string_view name) const {
    const auto found = std::ranges::find_if(types_, named(name));
    return found != types_.end() ? *found : nullptr;
}

const NodeInfo* Registry::find(std::string_view name) const {
    const auto type = find_type(name);
    return type ? &type->info : nullptr;
}

std::vector<const NodeInfo*> Registry::nodes() const {
    std::vector<const NodeInfo*> all;
    all.reserve(types_.size());
    for (const auto& type : types_) all.push_back(&type->info);
    return all;
}

} // namespace troupe::brain
