// Checks on lists of defs that are known by their names.
#pragma once

#include <troupe/core/text.h>
#include <troupe/society/symbol.h>

#include <algorithm>

namespace troupe::society {

template <class Def>
Result<void> check_names(std::span<const Def> defs, const std::string& what) {
    const auto is_bad = [&](const Def& def) {
        const auto is_twin = [&](const Def& other) { return symbol_of(other.name) == symbol_of(def.name); };
        return def.name.empty() || std::ranges::count_if(defs, is_twin) > 1;
    };
    const auto bad = std::ranges::find_if(defs, is_bad);
    if (bad == defs.end()) return {};
    return Error{bad->name.empty() ? "a " + what + " needs a name"
                                   : "more than one " + what + " is named '" + bad->name + "'"};
}

template <class Def>
Error unknown(std::string_view name, std::span<const Def> defs, const std::string& what) {
    std::vector<std::string_view> known(defs.size());
    std::ranges::transform(defs, known.begin(), &Def::name);
    return Error{"there is no " + what + " '" + std::string{name} + "'" + did_you_mean(name, known)};
}

} // namespace troupe::society
