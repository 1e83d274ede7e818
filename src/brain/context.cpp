// Keys and texts, as a running node reaches them.
#include "cells.h"
#include "commons.h"
#include "runner.h"

namespace troupe::brain {

using namespace detail;

namespace {

class Nobody final : public Outlet {
public:
    void log(Name /*message*/) override {}
    void set_state(Name /*state*/) override {}
    void send(EntityId /*to*/, const Message& /*message*/) override {}
    void report(const Fault& /*fault*/) override {}
};

std::size_t footprint(std::string_view text) { return text.size() + 4 * sizeof(std::string); }

} // namespace

Outlet& Context::outlet() const {
    static Nobody nobody; // It has no state.
    return environment_.outlet != nullptr ? *environment_.outlet : nobody;
}

bool Context::write(const Binding& port, const Cell& value) { return Runner::of(*this).write(port, value); }

std::optional<Cell> Context::fit(const AnyOut& port, const Cell& value) const {
    return port.binding.key == Binding::no_key ? value : Runner::of(*this).brain().fit_key(port.binding.key, value);
}

Name Context::keep(std::string_view text) { return Runner::of(*this).commons().names.intern(text); }

std::optional<Cell> Brain::fit_key(std::uint32_t key, const Cell& value) const {
    const KeySlot& slot = program->slots[key];
    if (!slot.is_enum || value.type != Type::name) return fit(value, slot.types);
    for (const std::string& choice : program->keys[key].choices) {
        if (choice == value.as<Name>().text()) return to_cell(Name::borrowed(choice.c_str()));
    }
    return std::nullopt;
}

bool Brain::write_key(std::uint32_t key, const Cell& value) const {
    const KeySlot& slot = program->slots[key];
    const std::optional<Cell> fitted = fit_key(key, value);
    if (!fitted) return false;
    if (std::is_eq(compare(read_key(key), *fitted))) return true;
    std::memcpy(block + slot.offset, &*fitted, slot.size);
    for (const std::uint32_t observer : slot.observers) notify(program->nodes[observer]);
    return true;
}

void Brain::notify(const Node& observer) const {
    marks(observer) |= mark::changed;
    if (observer.fallback != no_node) marks(program->nodes[observer.fallback]) |= mark::changed;
}

Name NamePool::intern(std::string_view text) {
    text = text.substr(0, text.find('\0'));
    const std::scoped_lock lock{mutex_};
    auto found = texts_.find(text);
    if (found == texts_.end()) {
        found = texts_.emplace(text, false).first;
        bytes_ += footprint(text);
    }
    return Name::borrowed(found->first.c_str());
}

void NamePool::spare(Name name) {
    if (const auto found = texts_.find(name.text()); found != texts_.end()) found->second = true;
}

void NamePool::sweep() {
    std::erase_if(texts_, [](const auto& entry) { return !entry.second; });
    bytes_ = 0;
    for (auto& [text, is_spared] : texts_) {
        is_spared = false;
        bytes_ += footprint(text);
    }
    sweep_at_ = 2 * bytes_ + slack;
}

} // namespace troupe::brain
