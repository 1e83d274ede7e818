// Lists such as "armed !hidden", in which schedules name their condition bits and planners their facts.
#pragma once

#include "cells.h"
#include "compile/linker.h"

namespace troupe::brain::detail {

/// Calls `take` with the place of each word among `known`, and whether it must be true. Reports the others.
inline void read_names(std::string_view list, std::span<const Node* const> known, std::string_view type,
                       const Node& user, Linker& linker, FunctionRef<void(std::size_t, bool)> take) {
    for (const std::string& word : split_words(list)) {
        const bool is_true = !word.starts_with('!');
        const std::string name = word.substr(is_true ? 0 : 1);
        const auto place = static_cast<std::size_t>(std::ranges::find(known, linker.find(known, name)) - known.begin());
        if (place == known.size()) {
            linker.error(user, linker.unknown(type, name, known));
        } else {
            take(place, is_true);
        }
    }
}

} // namespace troupe::brain::detail
