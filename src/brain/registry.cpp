// The list of node types.
#include "cry/cry.h"
#include "flow/flow.h"
#include "nodes/builtin.h"

#include <troupe/brain/registry.h>
#include <troupe/core/files.h>
#include <troupe/core/text.h>

#include <algorithm>

namespace troupe::brain {
namespace {

auto named(std::string_view name) {
    return [name](const auto& type) { return type->info.name == name; };
}

} // namespace

Registry::Registry() {
    const auto add_family = [&](std::string_view family, auto... add) {
        begin_family(family);
        (add(*this), ...);
    };
    add_family("Composites", detail::add_composites, detail::add_switches);
    add_family("Decorators", detail::add_decorators, detail::add_timers, detail::add_subtrees);
    add_family("Ending and pausing", detail::add_endings);
    add_family("Keys and expressions", detail::add_observers, detail::add_scripts);
    add_family("Simple actions", detail::add_leaves);
    add_family("Messages", detail::add_messages);
    add_family("State machines", detail::add_state_machines);
    add_family("Schedules", detail::add_schedules);
    add_family("Utility", detail::add_utility);
    add_family("Planning", detail::add_planner);
    add_family("CryEngine", detail::add_cry_nodes);
    add_family("Flow graphs", detail::add_flow_wiring, detail::add_flow_logic);
    begin_family(custom_family);
}

std::shared_ptr<const detail::NodeType> Registry::complete(std::string_view name, std::string_view help,
                                                           detail::NodeType type) const {
    type.info.family = family_;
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
    return std::make_shared<const detail::NodeType>(std::move(type));
}

void Registry::add_type(std::string_view name, std::string_view help, detail::NodeType type) {
    auto shared = complete(name, help, std::move(type));
    if (const auto old = std::ranges::find_if(types_, named(shared->info.name)); old != types_.end()) {
        if (!(*old)->is_stub) *old = std::move(shared);
    } else {
        types_.push_back(std::move(shared));
    }
}

std::shared_ptr<const detail::NodeType> Registry::find_type(std::string_view name) const {
    const auto found = std::ranges::find_if(types_, named(name));
    return found != types_.end() ? *found : nullptr;
}

void Registry::add_loader(std::string_view extension, Loader loader) {
    loaders_.emplace(loaders_.begin(), to_lower(extension), std::move(loader));
}

bool Registry::load(const std::string& path, const std::string& text, Report& report) {
    const auto found = std::ranges::find(loaders_, extension_of(path), &std::pair<std::string, Loader>::first);
    if (found == loaders_.end()) return false;
    // A copy, since it can add to the list.
    Loader{found->second}(path, text, *this, report);
    return true;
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
